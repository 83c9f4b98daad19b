import csv
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from lessons.attempts.marking import set_marking
from lessons.attempts.models import Attempt, Criterion, Mark
from lessons.attempts.progress import rebuild
from lessons.classes.assigning import assign_lesson
from lessons.content.models import exercises_of
from tests.attempts.rebuilding import survives_rebuilding
from tests.cast import client_for, enrol, make_user
from tests.checks.candidates import Candidate, load
from tests.forms import FormValues


def submit(client, url, typed):
    page = client.get(url, follow=True)
    address = page.redirect_chain[-1][0] if page.redirect_chain else url
    values = FormValues(page.text.partition("<main")[2]).values | typed
    return lambda: client.post(address, values, follow=True)


@pytest.fixture
def queue(candidate, check, staff):
    """Its address, with one answer in it, and a rubric of 3 points and 1."""
    candidate.take().write("<b>No.</b>")
    candidate.hand_in()
    staff.post(reverse("marking", args=[check.pk]), {"marking": "on"})
    submit(staff, reverse("rubric", args=[check.pk, "explain", "real"]), {"form-0-points": 3})()
    return reverse("queue", args=[check.pk, "explain", "real"])


def criterion(index):
    return Criterion.objects.all()[index].pk


def exported(staff, classroom, query=""):
    text = staff.get(f"/api/v1/classes/{classroom.pk}/grades.csv{query}").getvalue().decode("utf-8-sig")
    return list(csv.reader(text.splitlines()))[1:]


def test_with_marking_off_a_written_answer_is_worth_nothing_and_costs_nothing(candidate):
    candidate.write("Anything")
    assert candidate.score == 0
    assert candidate.take().score == 1


def test_unmarked_work_is_pending_and_no_zero(queue, candidate, check, staff, classroom):
    assert (candidate.score, candidate.attempt.summary.is_pending) == (1, True)
    assert exported(staff, classroom)[0][3:5] == ["pending", "pending"]
    assert exported(staff, classroom, f"?shape=moodle&assignment={check.pk}") == []
    assert staff.get(f"/api/v1/assignments/{check.pk}/progress/").json()["students"][0]["pending"]

    assert "Every answer to that question is marked" in submit(staff, queue, {"met": criterion(0)})().text
    assert (candidate.score, candidate.attempt.summary.is_pending) == (11.75 / 12, False)
    assert exported(staff, classroom)[0][3] == "97.92"
    assert survives_rebuilding(candidate.attempt)
    set_marking(assignment=check, is_on=False)
    assert candidate.score == 1


def test_the_student_sees_the_mark_and_comment_only_once_released(queue, candidate, check, staff):
    submit(staff, queue, {"met": criterion(1), "comment": "Say why"})()
    records = reverse("own-records")
    assert "Say why" not in candidate.page() + candidate.client.get(records).getvalue().decode()
    staff.post(reverse("release", args=[check.pk]), {"released": "yes"})
    assert "Mark 25%</b> Say why" in candidate.page()
    assert b"Say why" in candidate.client.get(records).getvalue()


def test_changing_the_rubric_changes_the_marks_given(queue, candidate, check, staff):
    submit(staff, queue, {"met": criterion(0)})()
    rubric = reverse("rubric", args=[check.pk, "explain", "real"])
    stale = submit(staff, rubric, {"form-1-points": 9})
    submit(staff, rubric, {"form-1-text": ""})()
    assert candidate.score == 1
    assert "Someone else has changed this rubric" in stale().text
    assert Criterion.objects.count() == 1


def test_two_markers_do_not_overwrite_each_other(queue, staff, classroom):
    assistant = client_for(enrol(classroom, make_user("helper"), class_role="assistant").user)
    first, second = submit(staff, queue, {"met": criterion(0)}), submit(assistant, queue, {"comment": "Mine"})
    first()
    page = second()
    assert "Teacher marked this while you had it open, and gave 75%" in page.text
    assert Mark.objects.get().share == 0.75
    assistant.post(page.wsgi_request.get_full_path(), FormValues(page.text.partition("<main")[2]).values)
    assert (Mark.objects.get().share, Mark.objects.get().comment) == (0, "Mine")


def test_names_are_hidden_on_request_and_answers_stay_text(queue, staff):
    named, unnamed = (staff.get(queue, query, follow=True).text for query in ({}, {"names": "hidden"}))
    assert ("Owner" in named, "Owner" in unnamed, "&lt;b&gt;No." in unnamed) == (True, False, True)


def test_an_answer_that_can_change_is_not_marked_and_a_changed_one_is_marked_again(
    queue, candidate, classmate, check, staff
):
    Candidate(classmate, check).write("Still writing")
    stale = submit(staff, queue, {})
    submit(staff, queue, {"met": criterion(0)})()
    assert "Left to mark: 0 of 1" in staff.get(reverse("marking", args=[check.pk])).text
    staff.post(reverse("change-sitting", args=[candidate.id]), {"minutes": 5})
    candidate.write("Better")
    candidate.hand_in()
    assert candidate.attempt.summary.is_pending
    assert "the mark was not saved" in stale().text


def test_points_that_the_release_gave_for_any_answer_stay(student, lesson):
    version = student.attempt.version
    version.definition["steps"][0]["questions"] = [{"kind": "written", "key": "least", "worth": 3}]
    version.save()
    exercises_of.cache_clear()
    body = {"step": "one-group", "question": "least", "reply": "Anything"}
    assert student.client.post(reverse("api:answers", args=[student.id]), body, "application/json").json()["score"] == 0

    import_module("lessons.attempts.migrations.0006_granted_points").keep_the_points_of_written_answers(apps, None)
    rebuild(student.id)
    assert student.attempt.summary.score == 3 / 12
    set_marking(assignment=student.assignment, is_on=True)
    assert (student.attempt.summary.score, Attempt.objects.get().summary.is_pending) == (3 / 12, False)


@pytest.mark.parametrize("terms", [{"unscored": ["explain"]}, {"counted": "goals"}])
def test_writing_that_does_not_count_is_not_marked(terms, owner, classroom, staff):
    check = assign_lesson(classroom=classroom, lesson=load("check-after"), marks_writing=True, **terms)
    candidate = Candidate(owner, check).take()
    assert candidate.score == ("unscored" in terms)
    candidate.write("No.")
    assert not candidate.attempt.summary.is_pending
    assert staff.get(reverse("queue", args=[check.pk, "explain", "real"])).status_code == 404


def test_a_copy_of_the_class_is_marked_by_the_same_rubric(queue, classroom, staff):
    staff.post(reverse("copy-class", args=[classroom.pk]), {"name": "Next year", "time_zone": "UTC"})
    copied = Criterion.objects.filter(assignment__classroom__name="Next year", assignment__marks_writing=True)
    assert [(each.question, each.points) for each in copied] == [("explain/real", 3), ("explain/real", 1)]
