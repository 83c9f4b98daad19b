"""The built-in lessons, taken by doing what each task says.

With SCREENSHOTS set to a folder, it saves every task there in both languages and at both sizes.
"""

import itertools
import os

import pytest
from playwright.sync_api import expect

from lessons.exercises.goals.kind import GoalKind
from tests.browser.hand import Hand
from tests.browser.pages import (
    SIZES,
    assert_accessible,
    assert_fits_the_width,
    next_frame,
)
from tests.course import AS_WRITTEN, SLUGS

FOLDER = os.environ.get("SCREENSHOTS")
LOOKS = list(itertools.product(["en", "ja"], SIZES))
IS_IN_SIGHT = """element => {
  const box = element.getBoundingClientRect();
  const isShown = (y) => element.contains(document.elementFromPoint(box.left + box.width / 2, y));
  return isShown(box.top + 2) && isShown(box.bottom - 2);
}"""


@pytest.mark.parametrize(("language", "size"), LOOKS)
@pytest.mark.thorough
def test_every_step_opens_with_its_plot_task_error_and_main_button_in_sight(take, language, size):
    for slug in SLUGS:
        lesson = take(slug, language=language, **SIZES[size])
        for step in lesson.attempt.exercises.experiments:
            page = lesson.open(step.key).page
            next_frame(page)
            if FOLDER:
                page.screenshot(path=f"{FOLDER}/opening-{language}-{size}/{SLUGS.index(slug)}-{step.key}.png")
            assert lesson.field.bounding_box()["width"] >= {"laptop": 455, "phone": 320}[size], step.key
            button = ".task:visible .send" if step.tasks[0] in step.questions else ".dock .buttons"
            for part in (
                "kmeans-plot .field, painted-photo, digit-rows",
                ".task:visible :is(.instruction, .prompt)",
                ".error-figure b",
                button,
            ):
                assert page.locator(part).evaluate(IS_IN_SIGHT), (step.key, part)
            assert page.evaluate("scrollY") == 0
        page.context.close()


WALKS = (
    [(slug, *look) for slug in SLUGS for look in LOOKS]
    if FOLDER
    else [(slug, *look) for slug, look in zip(SLUGS, itertools.cycle(LOOKS))]
)


@pytest.mark.parametrize(("slug", "language", "size"), WALKS)
@pytest.mark.thorough
def test_a_lesson_leads_from_task_to_task_and_ends_in_a_recap(take, slug, language, size):
    lesson = take(slug, language=language, dark=language == "ja", **SIZES[size])
    page, steps, count = lesson.page, lesson.attempt.exercises.steps, itertools.count()
    lesson.open(steps[0].key)

    def look(name):
        assert_fits_the_width(page)
        if FOLDER:
            page.screenshot(path=f"{FOLDER}/{slug}-{language}-{size}/{next(count):02}-{name}.png")

    for step in steps:
        hand = Hand(lesson, step)
        for task in step.tasks:
            if lesson.attempt.summary.has_done(step.id_of(task)):
                continue
            expect(page.locator(f"#task-{task.key}")).to_be_visible()
            expect(page.locator(".task:visible")).to_have_count(1)
            if isinstance(task, GoalKind):
                AS_WRITTEN[step.id_of(task)](hand, task)
                lesson.expect_met(task.key)
                look(task.key)
            else:
                expect(page.locator("#conclusion .prose")).to_have_count(0)
                hand.answer(task)
                look(task.key)
                lesson.activate(page.locator(f"#task-{task.key} [data-next]"))
        expect(page.locator("#conclusion .prose")).to_be_visible()
        look("conclusion")
        assert_accessible(page)
        with page.expect_navigation():
            lesson.activate(page.locator("#conclusion .onwards .primary"))

    expect(page.locator("#main h1")).to_contain_text("100%")
    expect(page.locator(".recap svg")).to_have_count(len(lesson.attempt.exercises.experiments))
    assert lesson.attempt.summary.finished
    look("recap")
    assert_accessible(page)
