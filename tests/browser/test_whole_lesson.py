"""The first lesson as release 0.1.0 had it, by each way of moving a point."""

import pytest
from playwright.sync_api import expect

from lessons.pages.templatetags.figures import two_decimals
from tests.browser.pages import LessonPage, sign_in


class Mouse:
    source = "drag"

    def __init__(self, lesson):
        self.lesson = lesson

    def place(self, place, index=0):
        self.lesson.drag(place, index)

    def use(self, control):
        self.lesson.activate(control)

    def choose(self, option):
        self.lesson.activate(option)


class Finger(Mouse):
    def place(self, place, index=0):
        self.lesson.touch_drag(place, index)


class Taps(Mouse):
    source = "tap"

    def place(self, place, index=0):
        if len(self.lesson.centers) > 1:
            self.use(self.lesson.handles.nth(index))
        self.lesson.tap(place)


class Keys(Mouse):
    source = "key"

    def place(self, place, index=0):
        lesson = self.lesson
        lesson.tab_to(lesson.handles.nth(index))
        for now, goal, keys in zip(lesson.centers[index], place, [("Left", "Right"), ("Down", "Up")], strict=True):
            for _ in range(round(abs(goal - now) * 10)):
                lesson.page.keyboard.press(f"Arrow{keys[int(goal > now)]}")

    def use(self, control):
        self.lesson.tab_to(control)
        self.lesson.page.keyboard.press("Enter")

    def choose(self, option):
        self.lesson.tab_to(option)
        self.lesson.page.keyboard.press("Space")


@pytest.mark.parametrize(
    ("way", "language", "phone"),
    [
        (Mouse, "en", False),
        (Finger, "ja", True),
        pytest.param(Taps, "en", True, marks=pytest.mark.thorough),
        pytest.param(Keys, "ja", False, marks=pytest.mark.thorough),
    ],
)
def test_the_whole_lesson_can_be_finished(learn, way, language, phone):
    lesson = learn(language=language, phone=phone)
    page, hand = lesson.page, way(lesson)
    expect(page.locator("html")).to_have_attribute("lang", language)

    def place(where, index=0):
        hand.place(where, index)
        lesson.wait_until_saved()

    def press():
        hand.use(lesson.button("centroid"))
        lesson.wait_until_saved()

    def go_on():
        hand.use(page.locator("#tasks button").nth(-2))
        hand.choose(page.locator(".task:visible [name=reply]").first)
        hand.use(page.locator(".task:visible .send"))
        expect(page.locator(".task:visible .verdict .note")).to_be_visible()
        hand.use(page.locator(".task:visible [data-next]"))
        expect(page.locator("#steps [aria-current] .done")).to_be_visible()
        with page.expect_navigation():
            hand.use(page.locator("#conclusion .onwards .primary"))

    x, y = lesson.sample("one-group").centroid
    place((9, 1.2))
    place((x, y))
    lesson.expect_met("explored", "found")
    press()
    place((x + 1, y))
    lesson.expect_met("checked")
    go_on()

    left, right = lesson.sample("two-groups").group_means
    place((2.6, 4.7))
    place(right)
    place((5.5, 4.3))
    lesson.expect_met("both-sides", "between")
    press()
    lesson.expect_met("checked")
    go_on()

    place(left, 0)
    place(right, 1)
    lesson.expect_met("one-each")
    place((right[0] - 0.9, right[1] + 0.3), 0)
    lesson.expect_met("handover")
    for _ in range(5):
        press()
        if lesson.attempt.summary.score == 1:
            break
    lesson.expect_met("settled")
    assert lesson.is_at(left, right, within=1e-9)
    go_on()

    expect(page.locator("#main h1")).to_contain_text("100%")
    assert lesson.attempt.summary.finished
    assert {position.source for position in lesson.stored} == {way.source, "centroid"}


def test_a_student_signs_in_starts_and_saves_over_plain_http(visit, owner, assignment):
    page = visit(None, "/")
    assert page.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
    sign_in(page, owner)
    expect(page.locator(".who")).to_have_text(owner.name)
    with page.expect_navigation():
        page.get_by_role("button", name="Start").click()

    lesson = LessonPage(page, assignment.attempts.get().pk)
    expect(page.locator(".who")).to_have_text(owner.name)
    lesson.drag((3, 3))
    lesson.wait_until_saved()
    expect(lesson.figure("error")).to_have_text(two_decimals(lesson.stored[0].error))
