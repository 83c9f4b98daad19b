"""The built-in lessons, taken by doing what each task says.

With SCREENSHOTS set to a folder, it saves every task there in both languages and at both sizes.
"""

import itertools
import os
import random

import numpy as np
import pytest
from playwright.sync_api import expect

from lessons.attempts.resuming import StepState
from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.clustering.generators.pictures import COLUMNS, ROWS
from lessons.content.models import Lesson
from lessons.content.seeds import load_lesson
from lessons.exercises import acting
from lessons.exercises.goals.kind import GoalKind
from lessons.exercises.questions import Choice, Misfit, Numeric, Prediction
from lessons.pages.templatetags.figures import two_decimals
from tests.browser.pages import LessonPage, assert_accessible, assert_fits_the_width, next_frame, slow_down, until
from tests.course import AS_WRITTEN, SLUGS

FOLDER = os.environ.get("SCREENSHOTS")
SIZES = {
    "laptop": {"viewport": {"width": 1366, "height": 650}},
    "phone": {"phone": True, "viewport": {"width": 390, "height": 660}},
}
LOOKS = list(itertools.product(["en", "ja"], SIZES))
IS_IN_SIGHT = """element => {
  const box = element.getBoundingClientRect();
  const isShown = (y) => element.contains(document.elementFromPoint(box.left + box.width / 2, y));
  return isShown(box.top + 2) && isShown(box.bottom - 2);
}"""


class Hand:
    """What tests/course.py asks of a student, done on the page."""

    def __init__(self, lesson, step):
        self.lesson, self.step, self.random = lesson, step, np.random.default_rng(0)

    def __getattr__(self, name):
        state = StepState(self.lesson.attempt, self.step)
        return state.dataset.sample if name == "sample" else getattr(state, name)

    def drag(self, target, *, index=0, miss=0):
        place = np.clip(target + self.random.normal(0, miss, 2), 0, 10).tolist()
        (self.lesson.touch_drag if self.lesson.has_touch else self.lesson.drag)(place, index)
        self.lesson.wait_until_saved()

    def drag_all(self, targets, *, miss=0):
        for index, target in enumerate(targets):
            self.drag(target, index=index, miss=miss)

    def pick(self, rows):
        for index, row in enumerate(rows):
            self.choose(f"[data-center='{index}']")
            if self.step.kind == "gallery":
                self.choose(f"[data-point='{row}']")
            else:
                self.lesson.take_colour((row % COLUMNS + 0.5) / COLUMNS, (row // COLUMNS + 0.5) / ROWS)
                self.lesson.wait_until_saved()

    def drag_outlier(self, target):
        self.drag(target, index=len(self.centers))

    def press(self, source="centroid", *, times=1):
        for _ in range(times):
            self.lesson.press(source)

    def choose(self, selector):
        self.lesson.activate(self.lesson.page.locator(selector))
        self.lesson.wait_until_saved()

    def choose_k(self, *ks):
        for k in ks:
            self.choose(f"[data-k='{k}']")

    def choose_unit(self, key):
        self.choose(f"[data-unit={key}]")

    def iterate(self):
        while True:
            self.press()
            if self.setting.assigned_to:
                self.press("assign")
            if acting.updated(self.sample, self.centers) == self.centers:
                return

    def step_back(self):
        self.press("back", times=2)

    def answer(self, question):
        lesson, own = self.lesson, self.lesson.attempt.own_work(self.step.key, question)
        form = lesson.page.locator(f"#task-{question.key}")
        if isinstance(question, Choice):
            lesson.activate(form.get_by_role("radio").nth(question.options.index(question.right)))
        elif isinstance(question, Prediction):
            lesson.tap(question.target(own))
        elif isinstance(question, Misfit):
            form.locator("[name=reply]").fill("india")
        else:
            reply = f"{question.right_values(own)[0]:.2f}" if isinstance(question, Numeric) else "In my own words."
            form.locator("[name=reply]").fill(reply)
        lesson.activate(form.locator(".send"))
        expect(form.locator(".verdict .success")).to_be_visible()


@pytest.fixture
def take(visit, owner, classroom, settings, monkeypatch):
    # A run's random start comes from its position's id, which the browser makes up.
    numbers, run = itertools.count(), acting.run
    monkeypatch.setattr(acting, "run", lambda *args: run(*args[:-1], np.random.default_rng(next(numbers))))

    def take(slug, **look):
        load_lesson(settings.SEEDS_DIR / slug)
        assignment = assign_lesson(classroom=classroom, lesson=Lesson.objects.get(slug=slug))
        attempt = start_or_resume(assignment=assignment, member=owner.memberships.get())
        return LessonPage(visit(owner, **look), attempt.pk)

    return take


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


@pytest.mark.parametrize("name", ["choosing-k/silhouette", "iteration/downhill", "limits/units", "limits/outlier"])
@pytest.mark.thorough
def test_after_any_controls_in_any_order_the_page_agrees_with_the_server(take, name):
    slug, key = name.split("/")
    lesson, chance = take(slug).open(key), random.Random(name)
    page, step = lesson.page, lesson.attempt.exercises.step(key)
    usable = ".dock :is([data-source]:not([aria-disabled=true]), [name=selected]):visible"
    opening = ["[data-k='3']", "[name=selected] >> nth=1", "[data-source=reset]"] if slug == "choosing-k" else []
    for selector in [*opening, *[None] * 25]:
        lesson.open_more()
        control = page.locator(selector) if selector else chance.choice([*page.locator(usable).all(), None, None])
        if control is None:
            lesson.tap((chance.uniform(0, 10), chance.uniform(0, 10)))
        elif control.get_attribute("data-source") == "new-data":
            lesson.press("new-data")
        else:
            control.click()
        lesson.wait_until_saved()
        state = StepState(lesson.attempt, step)
        expect(lesson.figure("error")).to_have_text(two_decimals(state.error))
        assert lesson.is_at(*state.centers, within=1e-9)


def test_a_prediction_is_made_on_the_steps_own_plot_and_moves_no_center(take):
    lesson = take("iteration").open("phases")
    start = lesson.centers
    expect(lesson.page.locator("kmeans-plot")).to_have_count(1)
    lesson.tap((2, 2))
    lesson.page.locator(".handle.prediction").press("ArrowUp")
    lesson.page.locator("#task-where .send").click()
    expect(lesson.marker).to_be_visible()
    assert lesson.attempt.answers.get().reply == pytest.approx([2, 2.1], abs=0.04)
    assert (lesson.centers, lesson.stored) == (start, [])


def test_autoplay_settles_and_stepping_back_keeps_the_figures_of_the_round(take):
    lesson = take("iteration")
    page = lesson.page
    page.clock.install()
    lesson.open("downhill")
    page.click("#autoplay")
    while page.get_attribute("#autoplay", "aria-pressed") == "true":
        lesson.wait_until_saved()
        page.clock.fast_forward(900)
    lesson.expect_met("watched")
    assert lesson.chart == pytest.approx(sorted(lesson.chart, reverse=True))
    figures = page.locator("#facts dd", has_text="→").all_inner_texts()
    lesson.press("back")
    lesson.press("back")
    lesson.expect_met("rewound")
    assert page.locator("#facts dd", has_text="→").all_inner_texts() == figures
    assert len(figures) == 2


def test_each_dots_silhouette_can_be_read_by_keyboard(take):
    lesson = take("choosing-k").open("silhouette")
    step = lesson.attempt.exercises.step("silhouette")
    Hand(lesson, step).choose_k(2)
    state, slider = StepState(lesson.attempt, step), lesson.page.locator(".strip input")
    expect(slider).to_be_enabled()
    slider.press("End")
    picked = lesson._drawn("kmeans-plot")["picked"]
    expect(lesson.figure("silhouette")).to_have_text(two_decimals(state.silhouettes[picked]))
    assert np.mean(state.silhouettes) == pytest.approx(state.work.by_k[0].silhouette, abs=1e-3)


def test_a_replay_shows_each_error_in_its_unit(take, visit, teacher):
    lesson = take("limits").open("units")
    hand = Hand(lesson, lesson.attempt.exercises.step("units"))
    for unit in ("m", "standardised"):
        hand.choose_unit(unit)
        assert lesson.chart[-1] == pytest.approx(lesson.stored[-1].error)
    Hand(lesson.open("outlier"), lesson.attempt.exercises.step("outlier")).drag_outlier((9, 9))

    replay = visit(teacher, f"/attempts/{lesson.attempt_id}/replay/")
    for position in lesson.stored:
        replay.fill("#scrubber", str(position.number))
        assert float(replay.inner_text("[data-show=error]")) == pytest.approx(position.error, abs=0.006)
    in_metres = next(position for position in lesson.stored if position.setting.unit == "m")
    replay.fill("#scrubber", str(in_metres.number))
    expect(replay.locator("kmeans-plot")).to_contain_text("Length (m)")
    shown = float(replay.inner_text("[data-show=place]")[1:].partition(",")[0])
    assert shown == pytest.approx(in_metres.centers[0][0] * in_metres.setting.scale[0], abs=0.006)


def test_every_k_that_is_pressed_on_a_slow_network_is_recorded(take):
    lesson = take("choosing-k")
    lesson.open(lesson.attempt.exercises.steps[0].key)
    slow_down(lesson.page, 250)
    for k in [1, 2, 2, 3, 4, 5, 6, 7, 8]:
        lesson.page.locator(f"[data-k='{k}']").dispatch_event("click")
    until(lesson.page, lambda: len(lesson.centers) == 8)
    assert [len(position.centers) for position in lesson.stored] == [1, 2, 3, 4, 5, 6, 7, 8]
    expect(lesson.figure("error")).to_have_text(two_decimals(lesson.stored[-1].error))


def test_a_term_opens_its_entry_in_the_glossary_and_the_focus_comes_back(take):
    page = take("centroid").open("one-group").page
    term, entries = page.get_by_role("link", name="squared error").first, page.locator("#glossary dt:visible")
    term.press("Enter")
    expect(entries).to_have_text(["Squared error"])
    page.get_by_role("link", name="All terms").click()
    expect(entries).to_contain_text(["Clustering", "Variance"])
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(term).to_be_focused()


def test_while_a_question_is_asked_a_tap_names_a_dot_and_moves_no_center(take):
    lesson = take("countries", **SIZES["phone"]).open("profiles")
    lesson.press("restarts")
    expect(lesson.page.locator("#task-label")).to_be_visible()
    table, centers = lesson.attempt.exercises.data["by-ratio"].contents, lesson.centers
    lesson.turn_to("misfit").tap(table.sample.points[table.names["en"].index("Equatorial Guinea")])
    expect(lesson.page.locator("#picked")).to_contain_text("Equatorial Guinea: 31,100, 60.6")
    lesson.page.fill("#search", "japa")
    expect(lesson.page.locator("#picked")).to_contain_text("Japan: 36,200, 83.5")
    expect(lesson.when("looking-up")).to_be_hidden()
    lesson.page.locator('[data-center="0"]').press("ArrowUp")
    expect(lesson.when("looking-up")).to_be_visible()
    assert (lesson.centers, len(lesson.stored)) == (centers, 1)


def test_a_window_that_follows_anothers_progress_shows_its_centers_too(take):
    watching = take("why").open("depots")
    working = watching.in_another_tab().open("depots")
    working.press("restarts")
    until(watching.page, lambda: watching.is_at(*working.stored[-1].centers))
