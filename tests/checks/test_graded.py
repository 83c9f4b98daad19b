"""One attempt, a clock, and no results until they are released."""

import re
import uuid
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from lessons.attempts.models import Attempt, DrawnItem
from lessons.attempts.progress import recount_answers
from lessons.classes.assigning import assign_lesson, give_extra_time, set_override
from lessons.classes.models import Assignment
from lessons.reports.gradebook import gradebook
from tests.attempts.rebuilding import survives_rebuilding
from tests.cast import client_for
from tests.checks.candidates import Candidate, load
from tests.routes import ROUTES, route_url

ITEM = 1 / 11


def release(staff, check, released="yes"):
    assert staff.post(reverse("release", args=[check.pk]), {"released": released}).status_code == 302


def test_the_answer_made_last_is_scored_whichever_device_sends_it_last(candidate):
    earlier = (timezone.now() - timedelta(seconds=30)).isoformat()
    candidate.wrong("type-error", made_at=earlier)
    candidate.right("type-error")
    candidate.wrong("type-error", made_at=earlier)
    assert candidate.score == ITEM
    candidate.wrong("type-error")
    assert candidate.score == 0
    assert candidate.attempt.summary.answers["type-error/item"].scored.mistake == "not-squared"
    assert survives_rebuilding(candidate.attempt)


def test_classmates_get_other_numbers_and_a_reload_the_same(candidate, classmate, check):
    Assignment.objects.update(shared_data=True)
    check.refresh_from_db()
    assert candidate.resume()["steps"] == candidate.resume()["steps"] != Candidate(classmate, check).resume()["steps"]


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("place-centroid", [11, 1]),
        ("update", [[1, 1]]),
        ("type-centroid", ["4", "about 5"]),
        ("mark-dots", [9]),
        ("pick-settled", [0.5]),
        ("keep-run", [-1]),
        ("deciding-column", {"a": 1}),
        ("type-error", [[[1]]]),
    ],
)
def test_what_cannot_be_read_is_refused_and_stores_nothing(candidate, step, reply):
    assert candidate.answer(step, reply).status_code == 400
    assert not candidate.attempt.answers.exists()


def all_that_is_seen(candidate):
    """By every route that the student can get, without what differs at each request."""
    attempt = candidate.attempt
    arguments = {"attempt": attempt.pk, "assignment": attempt.assignment_id, "member": attempt.member_id}
    arguments |= {"step": "type-error", "class": attempt.member.classroom_id, "concept": "centroid"}
    seen = {}
    for name, (words, methods) in ROUTES.items():
        if "owner" in methods.get("get", ()) and {*words.split()} <= arguments.keys() and name != "api:schema":
            reply = candidate.client.get(route_url(name, arguments), follow=True)
            seen[name] = re.sub(rb'(value|nonce|data-now|data-token)="[\w+/=-]{6,}"', b"", reply.getvalue())
    del seen["api:news"]  # its token counts the changes, whatever they are
    return seen | {"attempt": candidate.resume()}


@pytest.mark.parametrize("is_handed_in", [False, True])
def test_nothing_that_a_student_can_reach_depends_on_what_is_right(candidate, check, staff, teacher, is_handed_in):
    candidate.take(blank=["update"]).write("Mine")
    member = candidate.attempt.member
    set_override(assignment=check, member=member, score=0.5, reason="Half", by=teacher)
    if is_handed_in:
        assert candidate.hand_in()["score"] is None
    verdict = candidate.right("keep-run")
    assert [verdict[name] for name in ("right", "first_right", "mistake", "score")] == [None] * 4
    all_that_is_seen(candidate)  # the first download is logged, and the log is in the next
    before = all_that_is_seen(candidate)
    assert {"own-records", "lesson", "replay", "recap", "student-report", "home", "api:answers"} <= before.keys()

    for row in DrawnItem.objects.all():
        row.variant.right, row.variant.mistakes = [0] * len(row.variant.right), []
        row.save()
    candidate.attempt.answers.update(is_right=False, mistake="median")
    check.overrides.update(score=0.9, reason="More")
    recount_answers(candidate.id)
    assert candidate.score == 0
    assert all_that_is_seen(candidate) == before


def test_results_show_once_released_and_only_to_those_who_are_done(candidate, classmate, check, staff):
    candidate.take(wrong=["type-error"]).hand_in()
    working = Candidate(classmate, check)
    release(staff, check)
    assert candidate.resume()["score"] == 10 / 11
    assert "Does not square the distances" in candidate.page()
    assert "Score 90.91%" in candidate.client.get("/").text
    assert working.right("keep-run")["right"] is None
    assert working.hand_in()["score"] == ITEM
    release(staff, check, "no")
    assert "Does not square" not in candidate.page()


def test_the_clock_is_the_servers_and_extra_time_adds_to_it(candidate, check):
    candidate.wait(minutes=10, seconds=2)
    assert not candidate.right("keep-run")["late"]
    candidate.wait(seconds=10)
    assert candidate.right("update", made_at="2020-01-01T00:00:00Z")["late"]
    assert (candidate.resume()["closed"], candidate.score) == (True, ITEM)
    give_extra_time(assignment=check, members=[candidate.attempt.member_id], minutes=5)
    assert not candidate.right("choose-k")["late"]
    candidate.wait(minutes=5)
    assert candidate.resume()["closed"]


def test_the_due_time_closes_it_and_nobody_begins_after_that(candidate, classmate, check):
    Assignment.objects.update(due_at=timezone.now() - timedelta(minutes=2))
    assert candidate.resume()["closed"]
    late = client_for(classmate)
    assert late.post(reverse("api:attempt", args=[check.pk])).status_code == 400
    assert "has closed" in late.post(reverse("start", args=[check.pk]), follow=True).text
    give_extra_time(assignment=check, members=[classmate.memberships.get().pk], minutes=5)
    assert not Candidate(classmate, check).resume()["closed"]


def test_opening_the_cover_starts_no_clock(owner, check):
    assert "The time limit is 10 min." in client_for(owner).get(reverse("start", args=[check.pk])).text
    assert not Attempt.objects.exists()


def test_a_late_answer_is_kept_and_counts_as_on_time_once_accepted(candidate, check, staff, classroom):
    candidate.wrong("type-error")
    candidate.hand_in()
    Assignment.objects.update(due_at=timezone.now() - timedelta(minutes=2))
    id = str(uuid.uuid4())
    assert [candidate.right("type-error", id=id)["late"] for _ in range(2)] == [True, True]
    assert candidate.score == 0
    assert survives_rebuilding(candidate.attempt)
    assert "late answer to accept: 1" in staff.get(reverse("grid", args=[check.pk])).text
    (pk,) = {*re.findall(r'name="accept" value="(\d+)"', staff.get(reverse("replay", args=[candidate.id])).text)}

    page = staff.post(reverse("change-sitting", args=[candidate.id]), {"accept": pk}, follow=True).text
    assert 'name="accept"' not in page
    ((_member, (grade,)),) = gradebook(classroom, [candidate.attempt.member]).rows
    assert grade.final == grade.on_time == ITEM


def test_handing_in_twice_keeps_the_first_time_and_a_teacher_can_reopen(candidate, staff):
    candidate.hand_in()
    first = candidate.attempt.handed_in_at
    candidate.wait(hours=1)
    candidate.hand_in()
    assert candidate.attempt.handed_in_at == first
    staff.post(reverse("change-sitting", args=[candidate.id]), {"minutes": 5})
    assert not candidate.right("update")["late"]
    assert candidate.hand_in()["closed"]


def test_in_practice_the_first_answer_is_explained_at_once_and_leads_to_its_step(owner, classroom):
    practice = Candidate(owner, assign_lesson(classroom=classroom, lesson=load("check-after"), is_graded=False))
    assert practice.answer("mark-dots", []).status_code == 400
    assert practice.wrong("update")["mistake"] == "group-middle"
    assert practice.right("update")["score"] == 0
    page = practice.page()
    assert "Moves each point to the middle of a visible group" in page
    link = re.search(r'href="([^"]+)">The step that teaches this', page)[1]
    assert "not open in your class yet" in practice.client.get(link).text
    assign_lesson(classroom=classroom, lesson=load("iteration"))
    assert practice.client.post(practice.client.get(link).url).url.endswith("/steps/phases/")


def test_a_lesson_of_the_release_offers_practice_on_what_its_successor_teaches(student):
    load("centroid")
    url = reverse("practice", args=[student.id])
    assert url in student.client.get(reverse("recap", args=[student.id])).text

    def shown(**query):
        return student.client.get(url, {"item": "type-error", **query}).context["shown"]

    assert shown().variant == shown(round=1).variant != shown(round=2).variant
    assert shown().verdict is shown(answered="", reply="what").verdict is None
    assert shown(answered="", reply=shown().variant.right[0]).verdict.is_right
    assert not student.attempt.answers.exists()


def test_more_time_does_not_let_in_someone_who_may_have_seen_the_answers(candidate, check, staff):
    release(staff, check)
    candidate.wait(minutes=11)
    terms = reverse("terms", args=[check.pk])
    staff.post(terms, {"action": "extra-time", "extra-minutes": 30, "extra-members": candidate.attempt.member_id})
    assert not check.extra_times.exists()
    give_extra_time(assignment=check, members=[candidate.attempt.member_id], minutes=30)  # past the form's refusal
    staff.post(terms, {"action": "save", "time_limit": 60})
    release(staff, check, "no")
    assert (check.extra_times.count(), Assignment.objects.get().time_limit) == (1, 60)
    assert candidate.right("update")["late"]


def test_late_answers_can_be_declined_and_still_be_accepted(candidate, check, staff):
    candidate.hand_in()
    candidate.take()
    pks = " ".join(str(answer.pk) for answer in candidate.attempt.answers.all())
    staff.post(reverse("change-sitting", args=[candidate.id]), {"decline": pks})
    assert (candidate.score, "late answer to accept" in staff.get(reverse("grid", args=[check.pk])).text) == (0, False)
    staff.post(reverse("change-sitting", args=[candidate.id]), {"accept": pks})
    assert candidate.score == 1


def test_restoring_a_class_lets_nobody_back_in_who_has_seen_the_results(candidate, check, staff):
    Assignment.objects.update(time_limit=None)
    release(staff, check)
    check.classroom.archived_at = timezone.now() - timedelta(minutes=1)
    check.classroom.save()
    assert staff.post(reverse("archive", args=[check.classroom_id]), {"restore": ""}).status_code == 302
    assert candidate.right("update")["late"]


def test_a_check_that_is_being_taken_is_pending_and_holds_off_archiving(candidate, check, staff):
    candidate.wrong("type-error")
    grades = lambda: gradebook(check.classroom, [candidate.attempt.member], check).rows[0][1]  # noqa: E731
    assert [grade.for_an_lms(on_time=False) for grade in grades()] == [None]
    archive = reverse("archive", args=[check.classroom_id])
    assert "against the clock" in staff.post(archive, follow=True).text
    candidate.hand_in()
    assert [grade.for_an_lms(on_time=False) for grade in grades()] == [0]
    assert "Bring back from the archive" in staff.post(archive, follow=True).text


def test_a_copy_of_the_class_does_not_open_its_graded_check(check, assignment, staff):
    staff.post(reverse("copy-class", args=[check.classroom_id]), {"name": "Next year", "time_zone": "UTC"})
    copied = Assignment.objects.filter(classroom__name="Next year")
    assert {each.is_graded: each.has_opened for each in copied} == {True: False, False: True}


def test_time_is_not_taken_from_under_a_student_or_given_in_vain(candidate, check, staff):
    url, member = reverse("terms", args=[check.pk]), candidate.attempt.member_id
    assert "cannot be shortened" in staff.post(url, {"action": "save", "is_graded": "on", "time_limit": 1}).text
    assert staff.post(url, {"action": "save", "is_graded": "on", "time_limit": 11}).status_code == 302
    Attempt.objects.update(fixed_end=timezone.now() + timedelta(minutes=2))
    reply = staff.post(url, {"action": "extra-time", "extra-minutes": 5, "extra-members": member})
    assert ("Extra time cannot reach" in reply.text, check.extra_times.count()) == (True, 0)
    assert "Change when it closes" in staff.get(reverse("replay", args=[candidate.attempt.pk])).text


def test_a_due_time_that_has_passed_ends_no_running_check_but_the_present_one_does(candidate, check, staff):
    def save(due):
        due_at = f"{due.astimezone(check.classroom.zone):%Y-%m-%dT%H:%M}"
        form = {"action": "save", "is_graded": "on", "time_limit": 10, "due_at": due_at}
        return staff.post(reverse("terms", args=[check.pk]), form)

    assert "this time has passed" in save(timezone.now() - timedelta(hours=2)).text
    assert not candidate.right("update")["late"]
    assert save(timezone.now() - timedelta(minutes=2)).status_code == 302
    assert candidate.right("type-error")["late"]


def test_reopening_from_an_old_page_takes_no_time_away(candidate, check, staff):
    def minutes_left(**form):
        staff.post(reverse("change-sitting", args=[candidate.id]), form)
        return round((candidate.attempt.fixed_end - timezone.now()) / timedelta(minutes=1))

    candidate.hand_in()
    form = {"action": "extra-time", "extra-minutes": 5, "extra-members": candidate.attempt.member_id}
    assert "Extra time cannot reach" in staff.post(reverse("terms", args=[check.pk]), form).text
    assert [minutes_left(minutes=10), minutes_left(minutes=1), minutes_left(minutes=3, change=1)] == [10, 10, 3]
