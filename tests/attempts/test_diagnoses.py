"""Each rule, on histories that must trigger it and on near misses that must not."""

import time
from datetime import timedelta

import pytest

from lessons.exercises.folding import present_faults
from lessons.reports.findings import groups
from lessons.reports.standings import standings

ONE, TWO, THREE = "one-group", "two-groups", "two-points"


def hints(student, key, later=0):
    attempt = student.attempt
    return {rule.key for rule in present_faults(attempt.summary, attempt.exercises.step(key), time.time() + later)}


def lines(student, later=0):
    return {
        group.line: group.cases[0][1].number for group in groups(standings(student.assignment), time.time() + later)
    }


@pytest.mark.parametrize(("moves", "found"), [(0, True), (2, True), (3, False)])
def test_pressed_without_searching(student, moves, found):
    for n in range(moves):
        student.move(ONE, [n, 0])
    student.press(ONE, "reset")
    student.press(ONE)
    assert ("pressed-without-searching" in hints(student, ONE)) == found


def test_a_hint_goes_when_the_fault_is_past_and_the_teachers_line_stays(student):
    student.press(ONE)
    assert "went almost straight to the button" in student.client.get(f"/attempts/{student.id}/").text
    for n in range(3):
        student.move(ONE, [n, 0])
    assert hints(student, ONE) == set()
    assert lines(student) == {"1 student pressed the centroid button without searching": 1}


@pytest.mark.parametrize(
    ("indexes", "found"), [([0, 1, 2, 3], True), ([0, 1, 2], False), ([0, 1, 0, 1], False), ([0, 1, None, 2, 3], False)]
)
def test_lands_on_data(student, indexes, found):
    points = student.sample(ONE).points.tolist()
    for index in indexes:
        student.move(ONE, [0, 0] if index is None else points[index])
    assert ("lands-on-data" in hints(student, ONE)) == found


@pytest.mark.parametrize(
    ("places", "found"), [("LLLLL", True), ("RRRRRR", True), ("LLLL", False), ("LLRLLLLL", False), ("-----", False)]
)
def test_stays_on_one_group(student, places, found):
    left, right = student.sample(TWO).group_means
    for place in places:
        student.move(TWO, {"L": left, "R": right, "-": [5, 9]}[place])
    assert ("stays-on-one-group" in hints(student, TWO)) == found


def test_empty_cluster_but_not_a_cluster_of_a_few(student):
    x, y = max(student.sample(THREE).points.tolist())
    student.move(THREE, [x - 0.01, y], [x, y])
    assert hints(student, THREE) == set()
    student.move(THREE, [5, 5], [10, 10])
    assert hints(student, THREE) == {"empty-cluster"}


def unsettled_press(student):
    x, y = student.sample(THREE).group_means[1]
    student.move(THREE, [x - 0.1, y], [x + 0.1, y], source="centroid")


def test_stopped_early_counts_only_after_a_wait(student):
    unsettled_press(student)
    assert (hints(student, THREE), lines(student)) == (set(), {})
    assert hints(student, THREE, later=46) == {"stopped-early"}
    assert lines(student, later=46) == {"1 student stopped before it settled": 1}


def test_pressing_on_until_it_settles_is_not_stopping_early(student):
    unsettled_press(student)
    for _ in range(3):
        student.press(THREE)
    assert lines(student, later=1000) == {}


@pytest.mark.parametrize(
    ("pauses", "found"),
    [([30] * 7, True), ([30] * 5, False), ([100] * 7, False), ([30] * 4 + ["goal"] + [30] * 4, False)],
)
def test_no_new_goal(student, pauses, found):
    for pause in pauses:
        student.clock += timedelta(seconds=0 if pause == "goal" else pause)
        student.move(TWO, [5, 5] if pause == "goal" else [5, 9])
    assert ("no-new-goal" in hints(student, TWO)) == found


def test_playing_on_after_finishing_a_step_is_no_fault_and_no_rule_touches_the_score(student):
    for place in [*student.sample(TWO).group_means, [5, 5]]:
        student.move(TWO, place)
    student.press(TWO)
    for _ in range(10):
        student.clock += timedelta(seconds=30)
        student.move(TWO, [5, 9])
    student.move(THREE, [5, 5], [10, 10])
    assert lines(student) == {"1 student left a cluster empty": 15}
    assert student.attempt.summary.score == pytest.approx(1 / 3)
