"""From a check before, through a lesson and a timed check, to gains and grades.

With SCREENSHOTS set to a folder, it saves each item there, before and after its answer.
"""

import csv
import os
from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from playwright.sync_api import expect

from lessons.attempts.models import Attempt
from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.exercises.items import ITEMS
from lessons.exercises.items.kind import paired
from tests.browser.pages import LessonPage, assert_accessible, assert_fits_the_width, until
from tests.checks.candidates import Candidate, load

FOLDER = os.environ.get("SCREENSHOTS")


class CheckPage:
    """By mouse or touch. Steps are named after their items."""

    def __init__(self, page, attempt):
        self.page, self.attempt = page, attempt
        self.saved = page.locator("[data-when=saved]")

    def card(self, name):
        return self.page.locator(f"#{name}-card")

    def use(self, control):
        (control.tap if LessonPage(self.page, None).has_touch else control.click)()

    def give(self, name, *, right=True):
        variant = self.attempt.variants[f"{name}/item"]
        self.fill(self.card(name), name, variant.right if right or not variant.mistakes else variant.mistakes[0][1])

    def fill(self, card, name, reply):
        form = ITEMS[name].form
        if form == "places":
            for index, place in enumerate(paired(reply)):
                self.place(card, index, place)
        elif form == "numbers":
            for field, number in zip(card.get_by_role("textbox").all(), reply, strict=True):
                field.fill(f"{number:.2f}")
        elif form == "options":
            for part, index in enumerate(reply):
                self.use(card.locator(f"[name=reply-{part}]").nth(int(index)))
        else:
            for index in reply:
                self.use(card.locator(".target" if form == "dots" else ".pictures .sketch").nth(int(index)))

    def place(self, card, index, place):
        plot = LessonPage(self.page, None)
        plot.field = card.locator(".field")
        plot.field.evaluate("field => field.scrollIntoView({block: 'center'})")
        start, end = plot.pixels(card.locator("kmeans-plot").evaluate("plot => plot.places")[index], place)
        if plot.has_touch:
            return plot.swipe(start, end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        return self.page.mouse.up()

    def hand_in(self):
        self.page.get_by_role("button", name="Hand in", exact=True).click()
        self.page.get_by_role("button", name="Yes, hand in").click()

    @property
    def stored(self):
        return Attempt.objects.get(pk=self.attempt.pk)


class Typist(CheckPage):
    """By keyboard alone."""

    def use(self, control):
        control.focus()
        self.page.keyboard.press("Space")

    def fill(self, card, name, reply):
        if ITEMS[name].form not in ("dots", "pictures"):
            return super().fill(card, name, reply)
        return [self.use(card.get_by_role("checkbox").nth(int(index))) for index in reply]

    def place(self, card, index, place):
        for field, value in zip(card.get_by_role("textbox").all()[2 * index :], place, strict=False):
            field.fill(f"{value:.1f}")
        card.locator(".handle").nth(index).press("ArrowUp")


@pytest.fixture
def sit(visit, owner, classroom):
    def sit(hand=CheckPage, terms=None, **look):
        check = assign_lesson(classroom=classroom, lesson=load("check-after"), **terms or {})
        attempt = start_or_resume(assignment=check, member=owner.memberships.get())
        return hand(visit(owner, attempt.get_absolute_url(), **look), attempt)

    return sit


@pytest.mark.parametrize(
    ("hand", "language", "phone", "right"),
    [(CheckPage, "en", False, False), (CheckPage, "ja", True, True), (Typist, "en", False, True)],
)
@pytest.mark.thorough
def test_every_item_can_be_answered_in_practice_and_shows_its_working(sit, hand, language, phone, right):
    check = sit(hand, {"is_graded": False}, language=language, phone=phone, dark=phone)
    assert_accessible(check.page)
    for name in ITEMS:
        card, path = check.card(name), f"{FOLDER}/items-{hand.__name__}-{language}/{name}"
        check.give(name, right=right)
        if FOLDER:
            card.screenshot(path=f"{path}-0.png")
        check.use(card.locator(".send"))
        expect(
            card.locator(".answered .success" if right or name == "bad-start" else ".answered .warning")
        ).to_be_visible()
        expect(card.locator("[name^=reply]").first).to_be_hidden()
        if FOLDER:
            card.screenshot(path=f"{path}-1.png")
    assert_accessible(check.page)
    assert_fits_the_width(check.page)

    with check.page.expect_navigation():
        check.card("mark-dots").locator(".actions .button").click()
    shown = check.page.locator("#exercise")
    first = shown.get_by_role("img").get_attribute("aria-label")
    check.fill(shown, "mark-dots", [0])
    check.use(shown.locator(".primary"))
    expect(shown.locator(".answered .warning")).to_be_visible()
    shown.locator(".actions .button").click()
    expect(shown.get_by_role("checkbox").first).to_be_visible()
    assert shown.get_by_role("img").get_attribute("aria-label") != first


def test_a_graded_check_saves_itself_and_is_the_same_after_a_reload_and_on_another_device(sit):
    laptop = sit()
    for name in ("update", "mark-dots", "deciding-column"):
        laptop.give(name)
    text = laptop.card("explain").get_by_role("textbox")
    text.fill("Not sure, ")
    until(laptop.page, lambda: len(laptop.stored.summary.answers) == 4)
    expect(laptop.card("explain")).to_contain_text("Saved")
    expect(text).to_have_value("Not sure, ")
    laptop.card("type-centroid").get_by_role("textbox").first.fill("4")
    laptop.give("type-error")
    laptop.page.reload()
    expect(laptop.card("type-centroid").get_by_role("textbox").first).to_have_value("4")
    until(laptop.page, lambda: laptop.stored.summary.score == 4 / 11)

    phone = sit(phone=True)
    assert_fits_the_width(phone.page)
    assert_accessible(phone.page)
    places = "plot => plot.places"
    assert phone.card("update").locator("kmeans-plot").evaluate(places) == laptop.card("update").locator(
        "kmeans-plot"
    ).evaluate(places)
    expect(phone.card("mark-dots").locator(".chosen")).to_have_count(
        len(phone.attempt.variants["mark-dots/item"].right)
    )
    expect(phone.card("deciding-column").locator(":checked")).to_have_count(2)
    phone.page.get_by_role("button", name="Hand in", exact=True).click()
    expect(phone.page.locator("#hand-in-dialog")).to_contain_text("Q1, Q2, Q6, Q7, Q8, Q9, Q11")


@pytest.mark.thorough
def test_the_page_closes_by_the_servers_clock_whatever_the_device_says(sit):
    check = sit(terms={"time_limit": 1}, script="{ const now = Date.now; Date.now = () => now() - 36e5 }")
    Attempt.objects.update(started_at=F("started_at") - timedelta(seconds=56))
    check.page.reload()
    check.give("keep-run")
    expect(check.page.get_by_text("The time is up")).to_be_visible()
    expect(check.page.get_by_text("Your answers are in.")).to_be_visible()
    assert check.stored.summary.score == 1 / 11


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).or_(
            page.get_by_role("link", name=name, exact=True)
        ).first.click()


@pytest.mark.thorough
def test_from_a_check_before_through_a_lesson_and_a_timed_check_to_gains_and_grades(
    visit, teacher, owner, classroom, assignment
):
    staff, page = visit(teacher), visit(owner)
    for slug, limit in (("check-before", ""), ("check-after", "10")):
        title = str(load(slug))
        staff.goto(reverse("assign", args=[classroom.pk]))
        staff.locator(".entry").filter(has=staff.get_by_role("heading", name=title)).get_by_role(
            "link", name="Assign"
        ).click()
        expect(staff.get_by_label("Give everyone the same data")).to_be_hidden()
        staff.get_by_label("Time limit").fill(limit)
        press(staff, "Assign")
    before, _lesson, after = classroom.assignments.in_course_order()
    staff.goto(reverse("terms", args=[after.pk]))
    staff.get_by_label("Extra minutes").fill("5")
    staff.get_by_role("group", name="Students who get it").get_by_label("Owner").check()
    press(staff, "Give the extra time")

    def begin(check):
        page.goto("/")
        press(page, str(check.lesson))
        press(page, "Start")
        return CheckPage(page, check.attempts.get())

    first = begin(before)
    for name in ("type-centroid", "keep-run", "choose-k"):
        first.give(name, right=name != "type-centroid")
    first.hand_in()
    expect(page.get_by_text("Your answers are in.")).to_be_visible()

    page.goto("/")
    press(page, str(assignment.lesson))
    lesson = LessonPage(page, assignment.attempts.get().pk)
    lesson.drag(lesson.sample("one-group").centroid)
    lesson.expect_met("explored", "found")

    second = begin(after)
    expect(page.locator("#clock")).to_contain_text("14:5")
    # Twelve minutes pass, which only the extra time allows.
    after.attempts.update(started_at=F("started_at") - timedelta(minutes=12))
    for name in ("place-centroid", "type-centroid", "mark-dots"):
        second.give(name)
    second.card("explain").get_by_role("textbox").fill("No: it always makes k clusters.")
    expect(page.locator("#notes")).to_contain_text("Answered 4 of 12")
    page.context.set_offline(True)
    for name in ("update", "keep-run", "choose-k", "pick-possible"):
        second.give(name)
    second.hand_in()
    expect(page.get_by_text("nothing was handed in")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#notes")).to_contain_text("Answered 8 of 12")
    # The network goes again, and is still gone when the time runs out.
    page.context.set_offline(True)
    second.give("type-error")
    expect(second.card("type-error")).to_contain_text("Not saved yet")
    after.attempts.update(started_at=F("started_at") - timedelta(minutes=4))
    page.context.set_offline(False)
    expect(page.get_by_text("A late answer,")).to_be_visible()
    assert "right" not in page.locator(".answered").first.inner_text()

    staff.goto(reverse("grid", args=[after.pk]))
    press(staff, "Late answer")
    assert_accessible(staff)
    press(staff, "Accept this answer")
    staff.goto(reverse("marking", args=[after.pk]))
    for name in ("Turn marking on", "Rubric", "Save the rubric"):
        press(staff, name)
    for key in "h", "1", "c":
        staff.keyboard.press(key)
        expect(staff.get_by_role("heading", name="Answer 1")).to_be_visible()
        staff.wait_for_load_state()
    staff.keyboard.type("Give 1 reason.")
    staff.keyboard.press("Control+Enter")
    expect(staff.get_by_text("Every answer to that question is marked.")).to_be_visible()
    staff.goto(reverse("grid", args=[after.pk]))
    press(staff, "Release the results")

    page.reload()
    expect(page.locator("#notes")).to_contain_text("Score 70.83%")  # 8 items and half of the written answer, of 12
    expect(second.card("explain")).to_contain_text("Mark 50% Give 1 reason.")
    staff.goto(reverse("gains", args=[classroom.pk]))
    expect(staff.get_by_role("row", name="All items").locator(".figure")).to_have_text(["18%", "73%", "0.67", "1"])
    expect(staff.get_by_role("row", name="Centroid").locator(".figure")).to_have_text(["0%", "100%", "1.00", "1"])
    press(staff, "Grades")
    with staff.expect_download() as download:
        staff.get_by_role("button", name="CSV").click()
    _header, row = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row[3::4], row[4::4]) == (["18.18", "22.22", "70.83"],) * 2


def test_an_admin_composes_a_check_and_puts_an_item_into_a_lesson(visit, admin, lesson):
    page = visit(admin, reverse("admin:content_lesson_changelist"))
    press(page, "New check")
    page.get_by_label("Title (English)").fill("Quiz")
    page.get_by_label("Short name").fill("quiz")
    press(page, "Create a draft")
    page.select_option("[name=kind]", label="Choose k")
    press(page, "Add a step")
    press(page, "Publish")
    expect(page.get_by_text("The lesson is published.")).to_be_visible()
    with page.expect_navigation():
        page.click("[value=preview]")
    expect(page.locator(".questions h2")).to_contain_text(["Place a centroid", "Choose k"])

    page.goto(reverse("admin:content_lesson_change", args=[lesson.pk]))
    page.select_option("[name=kind]", label="Do one round")
    press(page, "Add a step")
    press(page, "4. Do one round")
    press(page, "Save and preview")
    attempt = Attempt.objects.get(assignment__lesson=lesson)
    CheckPage(page, attempt).fill(page.locator(".task:visible"), "update", attempt.variants["update-1/item"].right)
    page.get_by_role("button", name="Answer").click()
    expect(page.locator(".answered .success")).to_be_visible()
    if FOLDER:
        page.screenshot(path=f"{FOLDER}/item-in-a-lesson.png")
    assert_accessible(page)


def test_an_unsaved_mark_stays_with_its_own_answer(visit, teacher, owner, classmate, classroom):
    check = assign_lesson(classroom=classroom, lesson=load("check-after"), marks_writing=True)
    check.criteria.create(question="explain/real", text="Right", points=1)
    for user in (owner, classmate):
        candidate = Candidate(user, check)
        candidate.write("No.")
        candidate.hand_in()
    page = visit(teacher, reverse("queue", args=[check.pk, "explain", "real"]))
    page.get_by_role("checkbox").check()
    page.get_by_role("textbox").fill("For the first only")
    page.keyboard.press("Escape")
    for key, text in (("n", ""), ("p", "For the first only")):
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(page.get_by_role("textbox")).to_have_value(text)
        expect(page.get_by_role("checkbox")).to_be_checked(checked=bool(text))


def test_a_change_that_cannot_be_saved_says_which_answer_still_counts(sit):
    check = sit()
    card = check.card("type-error")
    card.get_by_role("textbox").fill("70")
    expect(card.get_by_text("✓ Saved")).to_be_visible()
    for typed in ("", "4.5."):
        card.get_by_role("textbox").fill(typed)
        expect(card.locator(".standing q:visible")).to_have_text("70")
        expect(card.get_by_text("✓ Saved")).to_be_hidden()
    card.get_by_role("textbox").fill("71")
    check.page.reload()
    expect(card.get_by_text("✓ Saved")).to_be_visible()
    expect(card.get_by_role("textbox")).to_have_value("71")
    assert check.stored.answers.latest("pk").reply == [71]


def test_handing_in_with_no_connection_stays_on_the_page(sit):
    page = sit().page
    page.route("**/*", lambda route: route.abort())  # and the browser believes that it is online
    page.get_by_role("button", name="Hand in", exact=True).click()
    page.get_by_role("button", name="Yes, hand in").click()
    expect(page.locator("[data-when=form-cut-off]")).to_be_visible()
