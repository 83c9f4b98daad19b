"""The tools that the later lessons add to the page."""

import random

import numpy as np
import pytest
from playwright.sync_api import expect

from lessons.attempts.resuming import StepState
from lessons.pages.templatetags.figures import two_decimals
from tests.browser.hand import Hand
from tests.browser.pages import SIZES, assert_accessible, slow_down, until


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


def test_a_replay_of_a_first_press_begins_its_chart_at_the_start(take, visit, teacher):
    lesson = take("centroid").open("two-groups")
    began = StepState(lesson.attempt, lesson.attempt.exercises.step("two-groups")).error
    lesson.press("centroid")
    chart = visit(teacher, f"/attempts/{lesson.attempt_id}/replay/").locator("error-chart:has(svg)")
    errors = chart.evaluate("chart => chart.state.samples.map(sample => sample.error)")
    assert errors == pytest.approx([began, lesson.stored[0].error])


def test_the_japanese_glossary_is_in_the_order_of_its_readings(take):
    page = take("centroid", language="ja").open("one-group").page
    page.locator("[href='#glossary']").first.dispatch_event("click")
    expect(page.locator("#glossary dt")).to_contain_text(["エルボー法", "更新", "重心", "代表点", "割り当て"])


def test_a_task_for_the_hand_says_why_the_computers_result_does_not_meet_it(take):
    lesson = take("why").open("depots")
    reason = lesson.page.get_by_text("Only what you place by hand")
    expect(reason).to_be_hidden()
    lesson.press("restarts")
    expect(reason).to_be_visible()
