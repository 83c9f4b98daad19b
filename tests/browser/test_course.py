"""The four later lessons, taken by following their tasks."""

import itertools
import math

import numpy as np
import pytest
from playwright.sync_api import expect

from lessons.attempts.starting import start_or_resume
from lessons.classes.managing import assign_lesson
from lessons.content.models import Lesson
from lessons.content.seeds import load_lesson
from lessons.exercises import acting
from lessons.pages.templatetags.figures import two_decimals
from tests.browser.pages import LessonPage, assert_accessible, assert_fits_the_width, next_frame, slow_down, until


class CoursePage(LessonPage):
    def __init__(self, page, attempt_id):
        super().__init__(page, attempt_id)
        self.field = page.locator(".experiment .field")

    def _drawn(self, selector):
        return super()._drawn(f".experiment {selector}")

    def wait_until_saved(self):
        next_frame(self.page)
        expect(self.when("saved")).to_be_visible()
        expect(self.button("new-data")).to_be_enabled()

    def choose(self, selector):
        self.activate(self.page.locator(selector))
        self.wait_until_saved()

    def place(self, *places):
        for index, place in enumerate(places):
            self.page.locator("[name=selected]").nth(index).check()
            for slider, value in zip(self.sliders.all(), place, strict=True):
                slider.fill(f"{round(value, 2):g}")
        self.sliders.last.blur()
        self.wait_until_saved()

    def has_met(self, step, goal):
        return f"{step}/{goal}" in self.attempt.summary.goals

    def repeat(self, step, goal, *sources):
        for _ in range(40):
            if self.has_met(step, goal):
                return
            for source in sources:
                self.press(source)

    def finish(self):
        expect(self.page.locator("#goals li:not(.met)")).to_have_count(0)
        expect(self.page.locator("#conclusion")).to_have_attribute("open", "")
        assert_fits_the_width(self.page)


@pytest.fixture
def take(visit, owner, classroom, settings, monkeypatch):
    # A run's random start comes from its position's id, which the browser makes up.
    numbers, run = itertools.count(), acting.run
    monkeypatch.setattr(acting, "run", lambda *args: run(*args[:-1], np.random.default_rng(next(numbers))))

    def take(slug, **look):
        load_lesson(settings.SEEDS_DIR / slug)
        assignment = assign_lesson(classroom=classroom, lesson=Lesson.objects.get(slug=slug))
        attempt = start_or_resume(assignment=assignment, member=owner.memberships.get())
        return CoursePage(visit(owner, **look), attempt.pk)

    return take


def test_iteration(take):
    lesson = take("iteration").open("phases")
    page = lesson.page
    page.locator(".prediction .extra").press("ArrowUp")
    page.locator(".ask:has(.prediction) p > button").click()
    expect(page.locator(".prediction .marker")).to_be_visible()
    lesson.repeat("phases", "settled", "centroid", "assign")
    assert lesson.chart == pytest.approx(sorted(lesson.chart, reverse=True))
    assert lesson.chart[-1] == pytest.approx(lesson.stored[-1].error)
    lesson.finish()
    assert_accessible(page)

    page.clock.install()
    lesson.open("downhill")
    page.click("#autoplay")
    while page.get_attribute("#autoplay", "aria-pressed") == "true":
        lesson.wait_until_saved()
        page.clock.fast_forward(900)
    lesson.press("back")
    lesson.press("back")
    lesson.drag((9.5, 5), 0)
    lesson.repeat("downhill", "recovered", "centroid", "assign")
    lesson.finish()

    lesson.open("pace").place(*lesson.sample("pace").group_means)
    lesson.repeat("pace", "quick", "centroid")
    lesson.place(*lesson.attempt.datasets.get(starts__has_key="phases").starts["phases"])
    lesson.repeat("pace", "slow", "centroid")
    lesson.place((0, 0), (1, 1), (5, 5))
    lesson.press("centroid")
    lesson.finish()


def test_starts(take):
    lesson = take("starts", language="ja").open("stuck")
    lesson.press("random-start")
    means = lesson.sample("stuck").group_means
    a, b = min(itertools.combinations(means, 2), key=lambda pair: math.dist(*pair))
    (x, y), other = (mean for mean in means if mean not in (a, b))
    lesson.place((x - 0.2, y), (x + 0.2, y), other, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))
    lesson.press("run")
    lesson.place(*means)
    lesson.press("run")
    lesson.finish()

    lesson.open("restarts")
    for goal, source in (("both", "random-start"), ("counted", "random-start"), ("kept-best", "restarts")):
        lesson.repeat("restarts", goal, source)
    lesson.finish()
    assert_accessible(lesson.page)
    lesson.open("plus-plus")
    for goal, source in (("random", "random-start"), ("spread", "plus-plus"), ("compared", "restarts")):
        lesson.repeat("plus-plus", goal, source)
    lesson.finish()


def test_choosing_k(take):
    lesson = take("choosing-k", language="ja", phone=True)
    for step in ("elbow", "silhouette", "no-elbow"):
        lesson.open(step)
        for k in range(1, 9):
            lesson.choose(f"[data-k='{k}']")
        expect(lesson.page.locator(".by-k").last.locator("circle")).to_have_count(8)
        attempt = lesson.attempt
        exercise = attempt.exercises.step(step)
        runs = attempt.work(exercise, attempt.dataset_in_use(exercise)).by_k
        best = len(lesson.sample(step).group_means) if step == "elbow" else max(runs, key=lambda r: r.silhouette or 0).k
        for k in (best, best % 8 + 1):
            lesson.choose(f"[data-k='{k}']")
        lesson.finish()
    assert_accessible(lesson.page)


def test_limits(take, visit, teacher):
    lesson = take("limits", dark=True).open("units")
    lesson.press("run")
    for unit in ("m", "standardised"):
        lesson.choose(f"[data-unit={unit}]")
        assert lesson.chart[-1] == pytest.approx(lesson.stored[-1].error)
    lesson.finish()

    lesson.open("outlier").page.check("[value=outlier]")
    lesson.tap((9.8, 9.8))
    lesson.wait_until_saved()
    lesson.repeat("outlier", "captured", "plus-plus")
    assert_accessible(lesson.page)
    lesson.page.check("[value=outlier]")
    for slider, value in zip(lesson.sliders.all(), lesson.sample("outlier").group_means[0], strict=True):
        slider.fill(f"{round(value, 2):g}")
    lesson.wait_until_saved()
    lesson.repeat("outlier", "returned", "plus-plus")
    lesson.finish()

    lesson.open("shapes").press("restarts")
    first_bar, second_bar, ring, *_ = lesson.sample("shapes").group_means
    lesson.place(first_bar, (first_bar[0], second_bar[1]), ring, (ring[0] + 0.5, ring[1]))
    lesson.place(ring, first_bar, second_bar, (ring[0] + 1, ring[1]))
    lesson.finish()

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
