"""Lesson one to its end, while requests and replies are lost at random and the page is reloaded."""

from random import Random

import pytest
from playwright.sync_api import expect

# The generator's state outlasts a reload, so that the same requests do not fail again.
FAIL_AT_RANDOM = """{
  const real = fetch;
  const fails = () => (sessionStorage.state = (sessionStorage.state ?? SEED) * 16807 % 2147483647) % 100 < 22;
  window.fetch = async (...request) => {
    if (fails()) throw new TypeError("The request was lost");
    const reply = await real(...request);
    if (fails()) throw new TypeError("The reply was lost");
    return reply;
  };
}"""


def take_lesson_one(lesson, random):
    """Gives the positions and the answers that were made, in order."""
    page, moves, answers = lesson.page, [], []

    def maybe_reload():
        if random.random() < 0.25:
            page.reload()

    def place(step, where, index=0):
        lesson.drag(where, index)
        moves.append((step, "drag", pytest.approx(list(where), abs=0.05), index))
        maybe_reload()

    def press(step):
        lesson.wait_until_saved()
        lesson.press("centroid")
        moves.append((step, "centroid", None, 0))

    def answer(step):
        for question in lesson.attempt.exercises.step(step).questions:
            form = page.locator(f".ask[data-question={question.key}]")
            for option in (next(key for key in question.options if key != question.right), question.right):
                lesson.turn_to(question.key)
                form.locator("[name=reply]").nth(question.options.index(option)).check()
                form.locator(".send").click(click_count=random.choice([1, 2]))
                answers.append((f"{step}/{question.key}", option))
                maybe_reload()

    x, y = lesson.sample("one-group").centroid
    place("one-group", (9, 1.2))
    place("one-group", (x, y))
    lesson.expect_met("found")
    press("one-group")
    place("one-group", (x + 1, y))
    answer("one-group")

    lesson.open("two-groups")
    left, right = lesson.sample("two-groups").group_means
    for where in [(2.6, 4.7), right, (5.5, 4.3)]:
        place("two-groups", where)
    press("two-groups")
    answer("two-groups")

    lesson.open("two-points")
    place("two-points", left, 0)
    place("two-points", right, 1)
    place("two-points", (right[0] - 0.9, right[1] + 0.3), 0)
    answer("two-points")
    while "two-points/settled" not in lesson.attempt.summary.goals:
        press("two-points")
    lesson.wait_until_saved()
    return moves, answers


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.thorough
def test_the_database_holds_exactly_what_was_done(learn, seed):
    lesson = learn(script=FAIL_AT_RANDOM.replace("SEED", str(seed)))
    moves, answers = take_lesson_one(lesson, Random(seed))
    expect(lesson.page.locator("#steps .done")).to_have_count(3)
    assert_holds(lesson, moves, answers)


def assert_holds(lesson, moves, answers):
    for position, (step, source, place, index) in zip(lesson.stored, moves, strict=True):
        assert (position.step, position.source) == (step, source)
        assert place is None or position.centers[index] == place
    assert list(lesson.attempt.answers.order_by("pk").values_list("question", "reply")) == answers
