import threading
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from lessons.attempts.marking import give_mark, set_marking
from lessons.attempts.sittings import set_released
from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.classes.managing import create_classroom
from lessons.classes.models import Member, Override
from lessons.lab.tasks import hand_in_report
from lessons.lti.models import Score
from lessons.lti.protocol import http
from lessons.lti.scores import catch_up, claim, send_due_scores
from tests.cast import Student, make_analysis, make_task
from tests.checks.candidates import Candidate, load
from tests.forms import FormValues
from tests.lti.lms import INSTRUCTOR, Click
from tests.lti.visits import Visit, launch


@pytest.fixture
def aoi(connected, assignment):
    """A student from the LMS, who has earned a part of the score."""
    student = Student(launch(connected, "aoi").user, assignment)
    student.move("one-group", student.sample("one-group").points.mean(axis=0).tolist())
    assert 0 < student.attempt.summary.score < 1
    return student


def later():
    Score.objects.update(not_before=timezone.now(), claimed_until=timezone.now())
    send_due_scores()


def given(lms):
    return [score.get("scoreGiven") for score in lms.scores]


def override(assignment, score):
    for member in Member.objects.students():
        Override.objects.update_or_create(assignment=assignment, member=member, defaults={"score": score})


def test_a_score_is_sent_outside_the_request_and_only_when_it_changes(connected, aoi):
    assert connected.scores == []
    send_due_scores()
    aoi.move("one-group")
    later()
    [score] = connected.scores
    assert score["scoreGiven"] / score["scoreMaximum"] == pytest.approx(aoi.attempt.summary.score, abs=1e-4)
    assert (score["userId"], score["column"], score["gradingProgress"]) == ("aoi", "spring-week-1", "FullyGraded")
    assert score["submission"]["submittedAt"] <= score["timestamp"]


def test_an_override_is_sent_and_so_is_taking_it_back(connected, aoi, assignment):
    override(assignment, 0.9)
    send_due_scores()
    Override.objects.all().delete()
    later()
    assert given(connected) == [90, round(aoi.attempt.summary.score * 100, 2)]


def test_a_lesson_that_was_only_opened_is_blank(connected, assignment):
    launch(connected, "aoi")
    assert assignment.attempts.exists()
    send_due_scores()
    override(assignment, 0)
    later()
    Override.objects.all().delete()
    later()
    assert given(connected) == [0, None]


def test_staff_and_removed_students_have_no_score_sent(connected, aoi, teacher, assignment):
    Student(teacher, assignment)
    Member.objects.students().update(status="removed")
    send_due_scores()
    assert connected.scores == []


def test_an_activity_gets_the_scores_of_students_who_came_by_another(connected, aoi, assignment):
    Student(launch(connected, "ren", activity="week-2").user, assignment).move("one-group")
    send_due_scores()
    assert len({(score["userId"], score["column"]) for score in connected.scores}) == 4
    assert connected.requests.count("/token") == 1


def test_an_outage_is_shown_and_waited_out_for_longer_each_time(connected, aoi, staff, assignment):
    connected.outage, waits = lambda handler: handler.reply("", 503), []
    for _ in range(9):
        later()
        score = Score.objects.get()
        waits.append((score.not_before - score.claimed_until).total_seconds())
    assert waits == [30, 60, 120, 240, 480, 960, 1920, 3600, 3600]
    url = f"/lti/assignments/{assignment.pk}/"
    assert url in staff.get(f"/assignments/{assignment.pk}/").text
    assert all(words in staff.get(url).text for words in ("Failed: 1", "out of order", "503"))
    connected.outage = None
    send_due_scores()
    assert connected.scores == []
    staff.post(url)
    send_due_scores()
    assert (len(connected.scores), "Waiting: 0 · Failed: 0" in staff.get(url).text) == (1, True)


def test_a_silent_lms_is_given_up_on_once_for_the_whole_class(connected, aoi, assignment, monkeypatch):
    Student(launch(connected, "ren").user, assignment).move("one-group")
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", 0.05)
    over = threading.Event()
    connected.outage = lambda handler: over.wait(10)
    send_due_scores()
    over.set()
    assert sorted(Score.objects.values_list("detail", flat=True)) == ["", "ReadTimeout"]


def test_a_refused_key_is_told_apart(connected, aoi):
    connected.outage = lambda handler: handler.reply("", 401)
    send_due_scores()
    assert Score.objects.get().problem == "no-access"


def test_one_refused_score_holds_up_no_other(connected, aoi, assignment):
    Student(launch(connected, "ren").user, assignment).move("one-group")
    connected.dropped_out.add("aoi")
    send_due_scores()
    assert (Score.objects.get(identity__sub="aoi").problem, given(connected)) == ("refused", [0])


def test_a_claimed_score_is_left_to_its_server_until_the_claim_runs_out(connected, aoi):
    catch_up(scores=Score.objects.sendable())
    pk = Score.objects.get().pk
    assert [claim(pk), claim(pk)] == [True, False]
    send_due_scores()
    assert connected.scores == []
    Score.objects.update(claimed_until=timezone.now() - timedelta(seconds=1))
    send_due_scores()
    assert len(connected.scores) == 1


def test_an_assignment_with_no_lms_has_no_tab(staff, assignment):
    assert "/lti/" not in staff.get(f"/assignments/{assignment.pk}/").text


def test_a_graded_check_sends_nothing_until_it_is_released_and_closed_and_no_number_until_it_is_marked(
    connected, classroom
):
    check = assign_lesson(classroom=classroom, lesson=load("check-after"), time_limit=10)
    visit = launch(connected, "aoi", custom={"lesson": "check-after"}, activity="exam")
    assert not check.attempts.exists()
    candidate = Candidate(visit.user, check).take(wrong=["update"])
    candidate.write("No.")
    set_marking(assignment=check, is_on=True)
    override(check, 0.5)
    later()
    Override.objects.all().delete()
    set_released(assignment=check, released=True)
    later()
    assert connected.scores == []

    candidate.wait(minutes=11)
    later()
    assert [(score["gradingProgress"], score.get("scoreGiven")) for score in connected.scores] == [
        ("PendingManual", None)
    ]
    met = [check.criteria.create(question="explain/real", text="Right", points=1).pk]
    give_mark(answer=candidate.attempt.answers.latest("pk"), met=met, comment="", seen_revision=0, by=visit.user)
    later()
    set_released(assignment=check, released=False)
    later()
    assert given(connected) == [None, 91.67, None]


def test_a_lab_task_is_chosen_in_its_own_course_and_its_mark_is_sent(connected, classroom, teacher):
    task, other = make_task(classroom), make_task(create_classroom(teacher=teacher, name="Other", time_zone="UTC"))
    slug = task.assignment.lesson.slug
    offer = Visit(connected, Click("prof", [INSTRUCTOR], choosing=True)).arrive().page.text
    assert (slug in offer, other.assignment.lesson.slug in offer) == (True, False)
    assert "JWT" in FormValues(Client().post("/lti/choose/", FormValues(offer).values | {"lesson": slug}).text).values

    user = launch(connected, "aoi", custom={"lesson": slug}, activity="report").user
    attempt = start_or_resume(assignment=task.assignment, member=user.memberships.get())
    hand_in_report(attempt_id=attempt.pk, analysis=make_analysis(user), names=["a", "b"], replies=[("Why?", "So")])
    met = [task.assignment.criteria.first().pk]
    give_mark(answer=attempt.answers.get(), met=met, comment="", seen_revision=0, by=teacher)
    later()
    assert [score["scoreGiven"] / score["scoreMaximum"] for score in connected.scores] == [0.75]
