"""What the projector shows, and for how long."""

import re
import time

import pytest
from django.contrib.sessions.models import Session

from lessons.accounts.models import User
from lessons.attempts.models import Answer
from lessons.classes.assigning import assign_lesson
from lessons.classes.models import Member
from lessons.pages.present.passes import LIFETIME
from tests.checks.candidates import load

ONE = "one-group"


def slide(client, assignment, key, query="", **headers):
    return client.get(f"/assignments/{assignment.pk}/present/?slide={key}{query}", headers=headers)


def answer(student, step, question, reply):
    body = {"step": step, "question": question, "reply": reply}
    assert student.client.post(f"/api/v1/attempts/{student.id}/answers/", body, "application/json").status_code == 200


def test_no_slide_has_a_name_or_id_even_in_its_source(student, staff, assignment):
    Member.objects.filter(user=student.user).update(school_id="s-4711")
    student.move(ONE, [1, 1])
    student.press(ONE)
    staff.post(f"/attempts/{student.id}/pick/", {"plot": ONE})
    for each in slide(staff, assignment, "").context["slides"]:
        text = slide(staff, assignment, each.key, "&reveal=1").text.lower()
        assert not any(secret in text for secret in ("owner", "s-4711", "/attempts/", "/members/")), each.key
    assert len(slide(staff, assignment, f"{ONE}.chosen").context["chosen"]) == 1
    staff.post(f"/attempts/{student.id}/pick/", {"drop-plot": ONE})
    assert slide(staff, assignment, f"{ONE}.chosen").context["chosen"] == []


@pytest.mark.parametrize("page", ["live", "picture"])
def test_the_released_address_of_the_projector_still_shows_no_name(staff, assignment, page):
    assert (
        staff.get(f"/assignments/{assignment.pk}/{page}/?projector=1").url == f"/assignments/{assignment.pk}/present/"
    )


def test_votes_arrive_and_nothing_tells_the_right_answer_until_it_is_revealed(student, staff, assignment):
    seen = slide(staff, assignment, f"{ONE}/least").context["seen"]
    assert slide(staff, assignment, f"{ONE}/least", x_seen=seen, x_poll="1").status_code == 204
    answer(student, ONE, "least", "positive")
    hidden = slide(staff, assignment, f"{ONE}/least", x_seen=seen, x_poll="1")
    assert [(bar.count, bar.is_right) for bar in hidden.context["bars"]] == [(0, False), (1, False), (0, False)]
    assert not re.search("✓|right|note success", hidden.text.partition("<template")[0])
    assert "✓" in slide(staff, assignment, f"{ONE}/least", "&reveal=1").text


def test_a_written_answer_appears_only_as_it_was_when_picked(classroom, newcomer, staff):
    assignment = assign_lesson(classroom=classroom, lesson=load("limits"))
    student = newcomer(assignment)
    answer(student, "shapes", "checks", "<i>Which units?</i>")
    assert "Which units?" not in slide(staff, assignment, "shapes/checks", "&reveal=1").text
    for _press in range(2):
        staff.post(f"/attempts/{student.id}/pick/", {"answer": Answer.objects.get().pk})
    answer(student, "shapes", "checks", "I am Aoi")
    text = slide(staff, assignment, "shapes/checks").text
    assert (text.count("&lt;i&gt;Which units?"), "Aoi" in text) == (1, False)


def test_a_seventh_plot_is_refused_and_drops_none(assignment, newcomer, staff):
    for student in [newcomer(assignment) for _number in range(7)]:
        student.move(ONE, [1, 1])
        reply = staff.post(f"/attempts/{student.id}/pick/", {"plot": ONE}, follow=True)
    assert "A slide holds 6" in reply.text
    assert len(slide(staff, assignment, f"{ONE}.chosen").context["chosen"]) == 6


def test_the_wall_groups_equal_results_and_keeps_those_who_have_gone_on(assignment, newcomer, staff):
    assignment.shared_data = True
    assignment.save()
    for places in ([[1, 1], [9, 9]], [[9, 9], [1, 1]], [[5, 5], [9, 9]]):
        student = newcomer(assignment)
        student.move("two-points", *places)
    student.move(ONE, [2, 2])
    newcomer(assignment)
    assert [tile.count for tile in slide(staff, assignment, "two-points.wall").context["tiles"]] == [2, 1]


def test_the_way_of_k_means_is_worked_out_for_drawn_dots_and_bad_ones_are_refused(staff, assignment):
    def run(points, centers):
        body = {"points": points, "centers": centers}
        return staff.post(f"/assignments/{assignment.pk}/present/{ONE}/run/", body, "application/json")

    way = run([[0, 0], [2, 0], [9, 9]], [[0, 1], [9, 8]]).json()["trajectory"]
    assert way == [[[0, 1], [9, 8]], [[1, 0], [9, 9]]]
    for points in ([], [[1]], [[1, 11]], [[1, "a"]], [[1, 1]] * 2001):
        assert run(points, [[1, 1]]).status_code == 400


@pytest.fixture
def lapsed(staff, assignment):
    """The projector's browser, an hour on."""
    slide(staff, assignment, "")
    Session.objects.all().delete()
    return staff


def test_the_pass_outlasts_the_session_and_opens_nothing_else(lapsed, student, assignment, classroom):
    other = assign_lesson(classroom=classroom, lesson=load("iteration"))
    assert slide(lapsed, assignment, f"{ONE}.wall").status_code == 200
    assert slide(lapsed, other, "").status_code == 302
    for page in ("", "live/", "picture/", "survey/"):
        assert lapsed.get(f"/assignments/{assignment.pk}/{page}").status_code == 302
    assert lapsed.post(f"/assignments/{assignment.pk}/lead/", {"paused": "on"}).url.startswith("/accounts/login/")


def test_the_pass_ends_after_four_hours_however_it_is_used(lapsed, assignment, monkeypatch):
    began = time.time()
    for passed, status in ((LIFETIME.total_seconds() - 60, 200), (LIFETIME.total_seconds() + 60, 302)):
        monkeypatch.setattr("time.time", lambda passed=passed: began + passed)
        assert slide(lapsed, assignment, "").status_code == status


@pytest.mark.parametrize(
    "end",
    [
        lambda client: client.post("/accounts/logout/"),
        lambda client: User.objects.update(password="another"),
        lambda client: User.objects.update(is_active=False),
        lambda client: Member.objects.update(status="removed"),
    ],
)
def test_the_pass_ends_with_its_holders_rights(lapsed, assignment, end):
    end(lapsed)
    assert slide(lapsed, assignment, "").status_code in (302, 404)
