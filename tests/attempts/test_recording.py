from datetime import timedelta

import pytest
from django.utils import timezone

from lessons.attempts import recording
from lessons.attempts.models import Attempt, Dataset, Position
from lessons.attempts.progress import from_scratch
from lessons.demo.classroom import create_demo
from tests.cast import Student

ONE, TWO, THREE = "one-group", "two-groups", "two-points"


def test_the_server_computes_the_error_and_keeps_every_digit(student):
    place = [1.23456789012345, 2]
    result = student.move(ONE, place, error=0)
    assert result["error"] == pytest.approx(((student.sample(ONE).points - place) ** 2).sum())
    assert student.resume()["steps"][0]["centers"] == [place]


@pytest.mark.parametrize("source", ["drag", "centroid", "new-data"])
def test_a_repeated_id_returns_the_first_result_and_stores_nothing(student, source):
    position = student.position(ONE, [1, 1], source=source)
    first, twin = student.send(position, position).json()["results"]
    datasets = Dataset.objects.count()
    assert student.send({**position, "centers": [[2, 2]]}).json()["results"] == [first] == [twin]
    assert (Position.objects.count(), Dataset.objects.count()) == (1, datasets)


def test_a_stale_tabs_work_is_kept_and_judged_but_is_not_current(student):
    stale = student.position(TWO, [5, 5])
    student.move(TWO, [1, 1])
    student.press(TWO, "new-data")
    student.move(ONE, [2, 2])
    student.send(stale)
    assert student.step(TWO)["dataset"]["number"] == 1
    assert student.attempt.current_step.key == ONE
    assert student.met(TWO) == {"between"}
    assert student.client.get(student.url).json()["results"][-1]["id"] == stale["id"]


@pytest.mark.parametrize("clock_error", [timedelta(days=-400), timedelta(hours=5)])
def test_a_wrong_device_clock_is_corrected(student, clock_error):
    student.move(ONE, [1, 1])
    device_now = timezone.now() + clock_error
    for place, age in (([2, 2], timedelta(seconds=5)), ([3, 3], timedelta(hours=1))):
        student.send(student.position(ONE, place, made_at=device_now - age), sent_at=device_now)
    assert student.step(ONE)["centers"] == [[2, 2]]


def test_a_position_from_the_future_cannot_pin_the_state(student):
    student.move(ONE, [1, 1], made_at=timezone.now() + timedelta(days=1))
    student.move(ONE, [2, 2], made_at=timezone.now() + timedelta(seconds=1))
    assert student.step(ONE)["centers"] == [[2, 2]]


def test_the_answer_stays_on_the_server_until_the_press(student):
    sample = student.sample(TWO)
    page = student.client.get(f"/attempts/{student.id}/steps/{TWO}/").text
    assert student.step(TWO)["reveal"] is None
    assert not any(str(value)[:9] in page for value in (sample.minimum, *sample.centroid))
    student.press(TWO)
    assert student.step(TWO)["reveal"]["centroid"] == pytest.approx(sample.points.mean(axis=0))


def test_steps_two_and_three_share_their_data_and_change_it_together(student):
    before = student.resume()["steps"]
    student.press(THREE, "new-data")
    after = student.resume()["steps"]
    assert before[1]["dataset"] == before[2]["dataset"] != after[1]["dataset"] == after[2]["dataset"]
    assert before[0] == after[0]


def test_each_student_has_their_own_data(student, classmate, assignment):
    assert Student(classmate, assignment).step(ONE)["dataset"]["points"] != student.step(ONE)["dataset"]["points"]


def test_shared_data_is_one_sequence_with_a_way_back_to_the_first(owner, classmate, assignment):
    assignment.shared_data = True
    assignment.save()
    students, seen = [Student(owner, assignment), Student(classmate, assignment)], []
    for source in ("clear", "new-data", "first-data"):
        for student in students:
            student.press(ONE, source)
            seen.append(student.step(ONE)["dataset"]["points"])
    assert seen[0] == seen[1] == seen[4] == seen[5] != seen[2] == seen[3]


def test_clearing_the_chart_deletes_nothing(student):
    student.move(ONE, [1, 1])
    student.press(ONE, "clear")
    assert [position["source"] for position in student.step(ONE)["history"]] == ["clear"]
    assert Position.objects.count() == 2


def test_the_feedback_token_changes_only_with_the_feedback(student):
    def token(place):
        return student.send(student.position(TWO, place)).json()["feedback"]

    assert token([1, 1]) == token([1, 2]) != token([5, 5])


@pytest.mark.parametrize("limit", ["MAX_POSITIONS", "MAX_TRAIL_POINTS"])
def test_an_attempt_has_a_limit(student, monkeypatch, limit):
    monkeypatch.setattr(recording, limit, 1)
    student.move(ONE, [1, 1], trail=[[[2, 2]]])
    assert "limit of 1 po" in student.send(student.position(ONE, [2, 2])).json()["detail"]


def test_progress_equals_a_rebuild_from_the_positions(lesson):
    create_demo(students=10)
    student = Student(Attempt.objects.first().member.user, lesson.assignments.get())
    stale = student.position(THREE, [1, 1], [2, 2], source="centroid")
    for source in ("new-data", "centroid", "reset", "first-data", "clear"):
        student.press(THREE, source)
    student.send(stale)
    for attempt in Attempt.objects.all():
        rebuilt = from_scratch(attempt.pk)
        assert attempt.position_count == rebuilt.position_count > 0
        assert (attempt.summary, attempt.details) == (rebuilt.summary, rebuilt.details)


def test_a_save_from_another_tab_in_between_is_not_overwritten(student, monkeypatch):
    mine, theirs = student.position(TWO, [5, 5]), student.position(TWO, source="centroid")

    def let_the_other_tab_in_first(attempt, **rows):
        monkeypatch.undo()
        student.send(theirs, mine)
        return recording.save_progress(attempt, **rows)

    monkeypatch.setattr(recording, "save_progress", let_the_other_tab_in_first)
    assert student.send(mine).status_code == 200
    assert (student.attempt.position_count, student.met(TWO)) == (2, {"between", "checked"})
