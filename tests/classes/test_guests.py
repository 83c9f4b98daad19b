import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from kmeans_site.serving.gateway import sender_of
from lessons.accounts.models import User
from lessons.attempts.models import Attempt
from lessons.classes import guests
from lessons.classes.assigning import assign_lesson
from lessons.classes.claims import unconfirmed
from lessons.classes.models import Member
from lessons.classes.models.classroom import OpenCourse
from lessons.privacy.erasing import erase
from lessons.privacy.expiry import delete_idle_guests
from tests.cast import PASSWORD, Student, import_rows, make_guest, sign_in
from tests.checks.candidates import load

ONE = "one-group"


@pytest.fixture
def link(staff, classroom, assignment):
    staff.post(f"/classes/{classroom.pk}/code/", {"action": "allow-guests"})
    return f"/join/{classroom.join_code}/"


@pytest.fixture
def guest(link, assignment):
    """With some work done."""
    student = Student(make_guest(assignment.classroom), assignment)
    student.move(ONE, [1, 1])
    return student


@pytest.fixture
def open_course(lesson):
    OpenCourse.objects.create(pk=1, is_open=True)


def arrive(link, name="Aoi", **request):
    client = Client(**request)
    client.page = client.post(link, {"name": name}, follow=True)
    return client


def come_back(code):
    client = Client()
    assert code.upper().replace("-", "") not in client.post("/join/", {"code": code}).url or not who(client)
    return client


def who(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_the_first_page_has_a_plot_and_stores_nothing(client, db):
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/")
    assert ("<kmeans-plot" in page.text, "Try the course" in page.text) == (True, False)
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert settings.SESSION_COOKIE_NAME not in page.cookies


def test_by_default_nobody_comes_as_a_guest(classroom, assignment):
    assert (who(arrive(f"/join/{classroom.join_code}/")), arrive("/try/").page.status_code) == (None, 404)


def test_a_name_leads_straight_to_the_lesson_and_takes_no_place_of_the_roster(link, classroom, staff):
    import_rows(classroom, "ID,Name 001,Aoi")
    client = arrive(link)
    assert client.page.resolver_match.view_name == "lesson"
    assert who(client).shown_return_code in client.page.text
    assert (Member.objects.get(on_roster=True).user, unconfirmed(classroom).count()) == (None, 0)
    live = f"/assignments/{Attempt.objects.get().assignment_id}/live/"
    for page in (f"/classes/{classroom.pk}/students/", f"/classes/{classroom.pk}/grades/", live):
        assert ">Guest<" in staff.get(page).text


def test_a_return_code_brings_them_back_until_the_teacher_gives_another(guest, staff):
    old, member = guest.user.shown_return_code.lower(), guest.attempt.member_id
    assert (who(arrive(f"/join/{old}/")), who(come_back(old))) == (None, guest.user)
    new = staff.post(f"/members/{member}/act/", {"action": "new-code"}, follow=True).context["code"]
    assert guest.client.get("/api/v1/session/").status_code == 403
    assert [who(come_back(old)), who(arrive(f"/join/{new}/")), who(arrive(f"/join/{new}/"))] == [None, guest.user, None]
    again = come_back(User.objects.get(pk=guest.user.pk).return_code)
    assert (
        "reset your password"
        not in again.post("/accounts/me/", {"username": "a", "password": PASSWORD}, follow=True).text
    )


def test_the_next_person_at_the_computer_starts_afresh(guest, link):
    guest.client.post(link, {"name": "Next"})
    assert who(guest.client).name == "Next"
    assert guest.client.get(f"/attempts/{guest.id}/").status_code == 404


@pytest.mark.parametrize("is_me", [True, False])
def test_a_slip_keeps_a_guests_work_only_if_they_say_that_it_is_them(guest, classroom, is_me):
    import_rows(classroom, "ID,Name 001,Aoi")
    fields = {"username": "001", "password": PASSWORD}
    slip = f"/join/{Member.objects.get(on_roster=True).slip_code}/"
    assert "is_me" in guest.client.post(slip, fields).context["form"].errors
    guest.client.post(slip, fields | {"is_me": "yes" if is_me else "no"})
    place = Member.objects.get(on_roster=True)
    assert (place.user.name, place.user.is_guest, place.attempts.exists()) == ("Aoi", False, is_me)
    assert (who(guest.client), sign_in("001").signed_in) == (place.user, True)


@pytest.mark.parametrize(("typed", "status"), [("aoi", "active"), ("001", "waiting")])
def test_a_password_keeps_their_work_and_ends_the_return_code(guest, classroom, typed, status):
    import_rows(classroom, "ID,Name 001,Aoi")
    guest.client.post("/accounts/me/", {"username": typed, "password": PASSWORD})
    member = guest.attempt.member
    assert (member.user, member.school_id, member.status, member.on_roster) == (
        who(sign_in(typed)),
        typed,
        status,
        False,
    )
    assert (who(guest.client), who(come_back(guest.user.return_code))) == (member.user, None)


def test_they_get_no_upload_and_no_graded_check(guest, classroom):
    check = assign_lesson(classroom=classroom, lesson=load("check-after"))
    assert guest.client.post(f"/assignments/{check.pk}/start/").status_code == 404
    assert guest.client.post(f"/api/v1/assignments/{check.pk}/attempt/").status_code == 404
    assert "needs an account" in guest.client.get("/").text
    guest.client.post("/lab/", {"pasted": "x,y\n1,2\n3,4"})
    assert not guest.user.tables.exists()


def test_the_class_page_counts_them_only_where_they_can_start(guest, staff, classroom):
    assign_lesson(classroom=classroom, lesson=load("check-after"))
    totals = re.findall(r"of (\d+) started", staff.get(f"/classes/{classroom.pk}/").text)
    students = classroom.members.students().count()
    assert list(map(int, totals)) == [students, students - 1]


def test_a_class_and_an_address_each_have_a_limit(link, monkeypatch):
    monkeypatch.setattr(guests, "FROM_AN_ADDRESS", 2)
    monkeypatch.setattr(guests, "IN_A_CLASS", 3)
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "192.0.2.7", "192.0.2.8"]
    assert [bool(who(arrive(link, REMOTE_ADDR=address))) for address in addresses] == [True, True, False, True, False]
    assert User.objects.exclude(return_code=None).count() == 3


def test_the_last_of_the_disk_is_kept_from_guests(guest, student, link, monkeypatch):
    monkeypatch.setattr(guests, "DISK_KEPT_FREE", 2**62)
    assert [each.send(each.position(ONE, [2, 2])).status_code for each in (guest, student)] == [503, 200]
    assert "no room" in arrive(link).page.text


def test_all_guests_of_the_open_course_share_one_turn_until_they_join_a_class(open_course, link):
    def sender(client):
        return sender_of({"headers": [(b"cookie", f"sessionid={client.session.session_key}".encode())]})

    one, two = arrive("/try/"), arrive("/try/")
    assert sender(one) == sender(two) != sender(arrive(link))
    one.post("/accounts/me/", {"username": "stranger", "password": PASSWORD})
    assert (sender(sign_in("stranger")), who(one).is_guest) == (sender(two), True)
    two.post(link, {"same-guest": ""})
    assert (sender(one) != sender(two), who(two).memberships.count()) == (True, 2)


def test_only_idle_guests_of_the_open_course_are_deleted_and_they_are_told(open_course, guest):
    idle, active = arrive("/try/", "Idle"), arrive("/try/", "Active")
    assert "30 idle days" in idle.get("/").text
    assert "30 idle days" not in guest.client.get("/").text
    User.objects.update(guest_seen_on=timezone.now().date() - timedelta(days=31))
    active.get("/")
    delete_idle_guests()
    assert sorted(User.objects.exclude(return_code=None).values_list("name", flat=True)) == ["Active", "Visitor"]


def test_a_classs_guests_go_when_it_is_erased(guest, owner, classroom, admin):
    erase(subject=classroom, by=admin)
    assert (User.objects.filter(pk=guest.user.pk).exists(), User.objects.filter(pk=owner.pk).exists()) == (False, True)


def test_their_own_records_hold_their_work_and_not_their_code(guest):
    records = guest.client.get("/accounts/records.json").getvalue().decode()
    assert (ONE in records, guest.user.return_code in records) == (True, False)


def test_a_guest_sees_their_code_at_once_and_is_not_doubled_by_back_or_lost_by_a_lapse(client, classroom, assignment):
    classroom.allows_guests = True
    classroom.save()
    link = reverse("use-code", args=[classroom.join_code])
    lesson = client.post(link, {"name": "Aoi"}, follow=True)
    guest, step = User.objects.get(name="Aoi"), lesson.request["PATH_INFO"]
    assert guest.shown_return_code in lesson.text
    assert client.post(link, {"name": "Aoi"}).url == step
    client.cookies.clear()
    join = reverse("join", query={"next": step})
    assert reverse("join") + "?next=" in client.get(step, follow=True).text
    assert client.post(join, {"code": guest.return_code}).url == step
