"""What the teacher sees is true, whatever they have paused, held or closed."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from lessons.attempts.commenting import send_comment
from lessons.attempts.models import Comment
from lessons.attempts.progress import from_scratch
from lessons.classes.assigning import assign_lesson
from lessons.classes.models import ClassRole
from lessons.exercises.diagnoses import SteersByHand
from lessons.exercises.tools import Tool
from lessons.reports.answers import NUMBERS_SHOWN
from tests.cast import client_for, enrol, make_user
from tests.checks.candidates import load

ONE, TWO, THREE = "one-group", "two-groups", "two-points"


def findings(attempt, later=100):
    return {name for name, found in attempt.summary.findings.items() if found.first_from <= time.time() + later}


def now(student):
    """The tests' students otherwise work half an hour in the past."""
    student.clock = timezone.now()
    return student


@pytest.mark.parametrize(
    ("control", "is_found"),
    [({"paused": "on"}, False), ({"hold_centroid": "on"}, False), ({"close": THREE}, False), ({"close": ONE}, True)],
)
def test_one_who_is_made_to_wait_has_not_stopped_early(student, lead, control, is_found):
    left, _right = student.sample(THREE).group_means
    now(student).move(THREE, [left[0] - 0.3, left[1]], [left[0] + 0.3, left[1]])
    now(student).press(THREE)
    assert f"{THREE}/stopped-early" in findings(student.attempt)
    lead(**control)
    lead(paused="off", hold_centroid="off", open=THREE)
    for attempt in (student.attempt, from_scratch(student.id)):
        assert (f"{THREE}/stopped-early" in findings(attempt)) == is_found


def test_moving_by_hand_under_hold_is_no_finding_then_or_after(classroom, newcomer, staff):
    assignment = assign_lesson(classroom=classroom, lesson=load("iteration"))
    student = newcomer(assignment)
    step = next(step for step in student.attempt.exercises.steps if SteersByHand() in step.diagnoses)

    def move(times):
        for number in range(times):
            now(student).move(step.key, *([1 + 3 * index, 1 + number / 10] for index in range(step.start.k)))
        return f"{step.key}/steers-by-hand" in findings(student.attempt)

    staff.post(f"/assignments/{assignment.pk}/lead/", {"hold_centroid": "on"})
    assert not move(15)
    staff.post(f"/assignments/{assignment.pk}/lead/", {"hold_centroid": "off"})
    assert not move(2)
    assert move(15)
    assert from_scratch(student.id).summary == student.attempt.summary


@pytest.mark.parametrize("control", [{"paused": "on"}, {"close": ONE}])
def test_a_closed_question_takes_only_an_answer_made_before_the_closing(student, lead, control):
    def send(**fields):
        body = {"step": ONE, "question": "least", "reply": "positive", **fields}
        return student.client.post(f"/api/v1/attempts/{student.id}/answers/", body, "application/json").status_code

    before = timezone.now()
    lead(**control)
    lead(**control)
    assert [send(), send(made_at=timezone.now()), send(made_at=before + timedelta(days=1))] == [400] * 3
    assert send(made_at=before) == 200
    lead(paused="off", open=ONE)
    assert send() == 200


def test_one_who_keeps_moving_is_told_of_each_comment_in_turn(student, teacher):
    for text in ("First", "Second"):
        send_comment(author=teacher, text=text, moments={student.id: None})
    for text in ("First", "Second"):
        link = student.send(student.position(ONE, [1, 1])).json()["unread_comment"]
        assert student.client.get(link).context["opened"].text == text
    assert student.send(student.position(ONE, [1, 1])).json()["unread_comment"] is None


def test_a_comment_to_many_is_withdrawn_at_once_by_its_author_alone(student, newcomer, assignment, teacher, staff):
    for text in ("Wrong", "Kept"):
        send_comment(author=teacher, text=text, moments={student.id: None, newcomer(assignment).id: None})
    assistant = client_for(enrol(assignment.classroom, make_user("helper"), class_role=ClassRole.ASSISTANT).user)
    for client, left in ((assistant, 4), (staff, 2)):
        client.post(f"/attempts/{student.id}/comments/", {"withdraw-all": Comment.objects.first().pk})
        assert Comment.objects.count() == left
    assert set(Comment.objects.values_list("text", flat=True)) == {"Kept"}


def seat(staff, assignment):
    return staff.get(f"/assignments/{assignment.pk}/live/").context["wall"].present.seats[0]


def test_live_has_a_student_on_the_step_that_they_have_open_with_its_plot(student, staff, assignment):
    assert list(map(list, seat(staff, assignment).tile.centers)) == student.step(ONE)["centers"]
    student.move(ONE, [1, 1])
    student.client.get(f"/attempts/{student.id}/steps/{THREE}/")
    assert (seat(staff, assignment).step.key, len(seat(staff, assignment).tile.centers)) == (THREE, 2)
    now(student).move(TWO, [3, 3])
    assert (seat(staff, assignment).step.key, seat(staff, assignment).tile.centers) == (TWO, [(3, 3)])


def test_live_draws_the_outlier_where_it_is(classroom, newcomer, staff):
    assignment = assign_lesson(classroom=classroom, lesson=load("limits"))
    student = newcomer(assignment)
    step = next(step for step in student.attempt.exercises.experiments if Tool.OUTLIER in step.tools)
    dataset = student.move(step.key, source="outlier", setting={"outlier": [9.5, 9.25]})["dataset"]
    page = staff.get(f"/assignments/{assignment.pk}/live/").text
    assert ('class="outlier" d="M9.50 9.25h0"' in page, "without_outlier=1" in page) == (True, True)
    dots = staff.get(f"/datasets/{dataset}.svg?without_outlier=1").text.count("h0")
    assert dots == len(student.sample(step.key).points) - 1


def test_an_assistant_sees_that_a_step_is_closed(assignment, classroom, lead):
    assistant = client_for(enrol(classroom, make_user("helper"), class_role=ClassRole.ASSISTANT).user)
    lead(close=TWO)
    assert assistant.get(f"/assignments/{assignment.pk}/live/").text.count("Closed for now") == 1


def test_a_rare_right_number_has_its_tick_and_a_near_miss_all_its_digits(classroom, newcomer, staff):
    assignment = assign_lesson(classroom=classroom, lesson=load("centroid"))
    wrong = [2.1000004, *range(10, 10 + NUMBERS_SHOWN)]
    for number in [*wrong, *wrong, 2]:
        student, body = newcomer(assignment), {"step": ONE, "question": "plain", "reply": number}
        student.client.post(f"/api/v1/attempts/{student.id}/answers/", body, "application/json")
    _picture, _groups, spreads = staff.get(f"/assignments/{assignment.pk}/picture/").context["steps"][0]
    bars = {bar.label: (bar.count, bar.is_right) for bar in spreads[-1].first}
    assert (bars["2"], bars["2.1000004"], bars["Other"]) == ((1, True), (2, False), (2, False))


def test_a_rule_that_found_nobody_has_a_page_that_says_so(student, staff, assignment):
    url = f"/assignments/{assignment.pk}/diagnoses/{ONE}"
    assert "found nobody" in staff.get(f"{url}/pressed-without-searching/?section=B").text
    assert staff.get(f"{url}/no-such-rule/").status_code == 404


def test_the_class_picture_is_sent_again_only_when_something_has_happened(student, staff, assignment):
    def poll(seen):
        return staff.get(f"/assignments/{assignment.pk}/picture/", headers={"X-Seen": seen, "HX-Request": "true"})

    seen = poll("").context["seen"]
    assert poll(seen).status_code == 204
    student.move(ONE, [1, 1])
    assert "<circle" in poll(seen).text
