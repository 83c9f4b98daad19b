from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lessons.accounts import network
from lessons.accounts.models import Role, User
from lessons.classes.assigning import extend, set_override
from lessons.classes.claims import open_claims
from lessons.classes.managing import create_classroom
from lessons.classes.models import Assignment, Member
from tests.cast import PASSWORD, Student, client_for, enrol, import_rows, make_analysis, make_user, sign_in
from tests.forms import FormValues

ROSTER = "ID,Name,Section 001,Aoi,A 002,Ren,B"


def join(classroom, school_id, name="Aoi", **fields):
    form = {"school_id": school_id, "name": name, "password": PASSWORD, **fields}
    client = Client()
    reply = client.post(f"/join/{classroom.join_code}/", form)
    return client.post("/accounts/privacy/", follow=True) if reply.status_code == 302 else reply


def slip(classroom, school_id):
    return f"/join/{classroom.members.get(school_id=school_id, user=None).slip_code}/"


def decide(staff, classroom, field="member"):
    everyone = [claim.member.pk for claim in open_claims(classroom)]
    staff.post(f"/classes/{classroom.pk}/students/confirm/", {field: everyone})


def places(classroom):
    return list(classroom.members.students().values_list("school_id", "name", "user__username"))


def test_a_code_ignores_case_width_and_dashes(classroom, client):
    typed = "".join(chr(ord(c) + 0xFEE0) for c in classroom.join_code.lower())
    assert classroom.name in client.post("/join/", {"code": f" {typed[:4]}ー{typed[4:]}"}, follow=True).text


def test_a_student_makes_an_account_with_the_class_code(classroom, assignment):
    assert "Not started" in join(classroom, "００１Ａ").text
    assert places(classroom) == [("001a", "Aoi", "001a")]


@pytest.mark.parametrize("action", ["close", "replace"])
def test_a_closed_or_replaced_code_stops_working(classroom, staff, action):
    staff.post(f"/classes/{classroom.pk}/code/", {"action": action})
    assert join(classroom, "001").status_code == 404
    assert not User.objects.filter(username="001").exists()


def test_two_teachers_001_do_not_collide(classroom):
    other = create_classroom(teacher=make_user("other", Role.TEACHER), name="Other", time_zone="UTC")
    join(other, "001", "Somebody Else")
    assert "choose another here" in join(classroom, "001").text
    (change, _) = import_rows(classroom, ROSTER)
    assert (change.outcome, change.member) == ("new", None)
    suggested = Client().get(slip(classroom, "001")).context["form"].initial["username"]
    Client().post(slip(classroom, "001"), {"username": suggested, "password": PASSWORD})
    assert places(classroom)[0] == ("001", "Aoi", suggested)
    assert sign_in(suggested).signed_in


def test_a_slip_works_once_and_expires_and_can_be_renewed(classroom, staff):
    import_rows(classroom, ROSTER)
    first, second = slip(classroom, "001"), slip(classroom, "002")
    client_for(make_user("existing")).post(first)
    assert places(classroom)[0] == ("001", "Aoi", "existing")
    Member.objects.filter(user=None).update(slip_expires_at=timezone.now())
    assert [Client().get(url).status_code for url in (first, second)] == [404, 404]
    staff.post(f"/classes/{classroom.pk}/slips/")
    assert Client().get(slip(classroom, "002")).status_code == 200


def test_a_second_slip_does_not_swallow_a_classmates_place(classroom):
    import_rows(classroom, ROSTER)
    client = client_for(make_user("aoi"))
    client.post(slip(classroom, "001"))
    assert "for someone else" in client.post(slip(classroom, "002")).text
    assert places(classroom) == [("001", "Aoi", "aoi"), ("002", "Ren", None)]


def test_with_a_roster_those_who_come_by_code_wait_and_become_one_student(classroom, assignment, staff):
    import_rows(classroom, ROSTER)
    assert "yet to confirm" in join(classroom, "001").text
    join(classroom, "002", "Not Ren")
    assert sign_in("001").post(f"/api/v1/assignments/{assignment.pk}/attempt/").status_code == 404
    assert [claim.looks_right for claim in open_claims(classroom)] == [True, False]
    decide(staff, classroom)
    assert places(classroom) == [("001", "Aoi", "001"), ("002", "Ren", "002")]


def test_two_claims_to_one_row_admit_one(classroom, staff):
    import_rows(classroom, ROSTER)
    join(classroom, "001")
    join(classroom, "001", username="impostor")
    assert not any(claim.looks_right for claim in open_claims(classroom))
    decide(staff, classroom)
    assert len(places(classroom)) == 2
    assert [claim.blocked for claim in open_claims(classroom)] == [True]


def test_a_student_on_the_roster_who_also_uses_the_code_is_one_student(classroom):
    import_rows(classroom, ROSTER)
    join(classroom, "typo")
    client = sign_in("typo")
    client.post(slip(classroom, "001"))
    client.post(f"/join/{classroom.join_code}/", {"school_id": "002"})
    assert places(classroom) == [("001", "Aoi", "typo"), ("002", "Ren", None)]
    assert classroom.members.count() == 3


def test_an_import_does_not_vouch_for_an_id_typed_earlier(classroom, staff):
    join(classroom, "001", "Impostor")
    import_rows(classroom, ROSTER)
    assert (len(places(classroom)), len(open_claims(classroom))) == (2, 1)
    decide(staff, classroom, "turn_away")
    import_rows(classroom, ROSTER)
    assert places(classroom) == [("001", "Aoi", None), ("002", "Ren", None)]


def test_correcting_a_mistyped_id_moves_the_work_to_its_row(classroom, assignment, staff):
    join(classroom, "01")
    student = Student(User.objects.get(username="01"), assignment)
    import_rows(classroom, ROSTER)
    staff.post(f"/members/{student.attempt.member_id}/", {"school_id": "001", "name": "Aoi"})
    assert places(classroom) == [("001", "Aoi", "01"), ("002", "Ren", None)]
    assert student.attempt.member.section == "A"
    taken = staff.post(f"/members/{student.attempt.member_id}/", {"school_id": "002", "name": "Aoi"})
    assert "Ren already has this ID" in taken.text


def test_a_removed_student_stays_removed_until_reinstated_with_their_work(student, classroom, staff):
    student.press("two-groups")
    act = f"/members/{student.attempt.member_id}/act/"
    staff.post(act, {"action": "remove"})
    assert "You were removed" in student.client.post(f"/join/{classroom.join_code}/", {"school_id": "x"}).text
    assert import_rows(classroom, "ID,Name owner,Owner")[0].outcome == "removed"
    assert "yet to confirm" in join(classroom, "owner", username="second-account").text
    assert places(classroom) == []
    assert student.client.get(student.url).status_code == 404
    for page in ("", "students/", "grades/", "slips/"):
        assert staff.get(f"/classes/{classroom.pk}/{page}").status_code == 200
    assert b"owner" not in staff.get(f"/api/v1/classes/{classroom.pk}/grades.csv").getvalue()
    staff.post(act, {"action": "reinstate"})
    assert student.met("two-groups") == {"checked"}


def test_a_co_teacher_arrives_by_code_and_nobody_removes_themselves(classroom, staff, teacher):
    form = {"add_staff": "1", "staff-name": "Mori", "staff-school_id": "mori", "staff-class_role": "teacher"}
    staff.post(f"/classes/{classroom.pk}/settings/", form)
    assert Client(REMOTE_ADDR="203.0.113.9").get(slip(classroom, "mori")).status_code == 403
    Client().post(slip(classroom, "mori"), {"username": "mori", "password": PASSWORD})
    assert sign_in("mori").get(f"/classes/{classroom.pk}/settings/").status_code == 200
    staff.post(f"/members/{teacher.memberships.get().pk}/act/", {"action": "remove"})
    assert classroom.members.staff().count() == 2


def test_the_projected_address_is_one_that_phones_can_reach(classroom, staff, monkeypatch):
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in ("127.0.0.1", "172.17.0.1", "192.168.3.7")]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)

    def page(listening_on):
        monkeypatch.setenv(network.LISTENING_VARIABLE, listening_on)
        return staff.get(f"/classes/{classroom.pk}/project/", headers={"Host": "localhost:8000"}).text

    assert 'id="join-url">http://192.168.3.7:8000/join/<' in page("0.0.0.0")
    assert "cannot reach this server" in page("127.0.0.1")


def test_a_copy_has_the_lessons_and_no_students_and_an_archive_takes_nobody(student, classroom, staff, teacher):
    staff.post(f"/classes/{classroom.pk}/copy/", {"name": "Next year", "time_zone": "UTC"})
    copy = teacher.memberships.get(classroom__name="Next year").classroom
    assert (copy.assignments.get().lesson.slug, places(copy)) == ("centroid", [])
    staff.post(f"/classes/{classroom.pk}/archive/")
    assert join(classroom, "001").status_code == 404


def test_correcting_a_typed_id_leaves_the_row_to_its_owner(classroom, staff):
    join(classroom, "001", "Zed")
    import_rows(classroom, ROSTER)
    staff.post(f"/members/{classroom.members.get(user__name='Zed').pk}/", {"school_id": "020", "name": "Zed"})
    assert sorted(places(classroom)) == [("001", "Aoi", None), ("002", "Ren", None), ("020", "Zed", "001")]


def test_an_id_mistyped_before_the_roster_comes_up_for_confirming(classroom):
    join(classroom, "01")
    assert open_claims(classroom) == []
    import_rows(classroom, ROSTER)
    assert [(claim.member.school_id, claim.row) for claim in open_claims(classroom)] == [("01", None)]


def test_a_removed_impostor_does_not_keep_the_real_student_out(classroom, staff):
    join(classroom, "001", "Mickey")
    staff.post(f"/members/{classroom.members.get(name='Mickey').pk}/act/", {"action": "remove"})
    import_rows(classroom, ROSTER)
    join(classroom, "001", username="aoi")
    decide(staff, classroom)
    assert places(classroom)[0] == ("001", "Aoi", "aoi")


def test_a_place_taken_with_the_wrong_slip_can_be_freed(classroom, staff):
    import_rows(classroom, ROSTER)
    aoi = client_for(make_user("aoi"))
    aoi.post(slip(classroom, "002"))
    staff.post(f"/members/{classroom.members.get(school_id='002').pk}/act/", {"action": "free"})
    aoi.post(slip(classroom, "001"))
    assert places(classroom) == [("001", "Aoi", "aoi"), ("002", "Ren", None)]


def test_an_admin_gives_an_orphaned_class_a_teacher(classroom, admin):
    successor = make_user("successor", Role.TEACHER)
    form = {"name": classroom.name, "new_teacher": successor.pk}
    for _ in range(2):
        client_for(admin).post(f"/admin/classes/classroom/{classroom.pk}/change/", form)
    assert client_for(successor).get(f"/classes/{classroom.pk}/settings/").status_code == 200


def use_slip(classroom, school_id):
    """As a new student would, with the ID that the page suggests."""
    client, url = Client(), slip(classroom, school_id)
    client.post(url, FormValues(client.get(url).text).values | {"password": PASSWORD})
    client.post("/accounts/privacy/")
    return client


@pytest.mark.parametrize("by", ["their own slip", "the class code"])
def test_a_freed_place_keeps_what_it_was_given_and_its_taker_keeps_only_their_work(classroom, assignment, staff, by):
    import_rows(classroom, ROSTER)
    place = classroom.members.get(school_id="001")
    set_override(assignment=assignment, member=place, score=0.8, reason="In hospital", by=None)
    extend(assignment=assignment, members=[place.pk], sections=[], due_at=timezone.now())
    ren = use_slip(classroom, "001")
    work = Student(User.objects.get(username="001"), assignment)
    staff.post(f"/members/{place.pk}/act/", {"action": "free"})

    (claim,) = open_claims(classroom)
    assert (claim.looks_right, claim.member.name, claim.member.user.name) == (False, "Name unknown", "Name unknown")
    decide(staff, classroom)
    assert places(classroom) == [("001", "Aoi", None), ("002", "Ren", None)]
    assert "In hospital" not in ren.get("/accounts/records.json").getvalue().decode()

    if by == "their own slip":
        ren.post(slip(classroom, "002"))
    else:
        ren.post(f"/join/{classroom.join_code}/", {"school_id": "002"})
        decide(staff, classroom)
    assert "sign in with the ID <b>002</b>" in ren.get("/").text
    assert "Ren <b>002</b>" in staff.get(f"/classes/{classroom.pk}/students/").text
    use_slip(classroom, "001")
    assert places(classroom) == [("001", "Aoi", "001"), ("002", "Ren", "002")]
    assert (work.attempt.member.user.name, sign_in("002").signed_in) == ("Ren", True)
    assert [assignment.overrides.get().member.name, assignment.extensions.get().member.name] == ["Aoi", "Aoi"]


@pytest.mark.parametrize("press", ["override", "extend", "save", "free", "new-code", "remove"])
def test_a_press_meant_for_one_place_does_not_follow_its_taker_to_another(classroom, assignment, staff, press):
    import_rows(classroom, ROSTER)
    Assignment.objects.update(due_at=timezone.now())
    ren, pk = use_slip(classroom, "001"), classroom.members.get(school_id="001").pk
    page, typed = {
        "override": (f"/assignments/{assignment.pk}/scores/{pk}/", {"score": 80, "reason": "Absent"}),
        "extend": (
            f"/assignments/{assignment.pk}/terms/",
            {"extension-members": pk, "extension-due_at": "2100-01-01T09:00"},
        ),
    }.get(press, (f"/members/{pk}/", {}))
    form = FormValues(staff.get(page).text).values | typed | {"action": press}
    staff.post(f"/members/{pk}/act/", {"action": "free"})
    ren.post(slip(classroom, "002"))
    url = f"{page}act/" if press in ("free", "new-code", "remove") else page
    assert "has changed since" in staff.post(url, form, follow=True).text
    assert (assignment.overrides.count(), assignment.extensions.count()) == (0, 0)
    assert (places(classroom), sign_in("002").signed_in) == ([("001", "Aoi", None), ("002", "Ren", "002")], True)


def test_confirming_goes_by_the_id_that_the_teacher_saw(classroom, staff):
    import_rows(classroom, ROSTER)
    join(classroom, "001")
    form = FormValues(staff.get(f"/classes/{classroom.pk}/students/").text).values
    sign_in("001").post(f"/join/{classroom.join_code}/", {"school_id": "002"})
    assert "has changed since" in staff.post(f"/classes/{classroom.pk}/students/confirm/", form, follow=True).text
    assert places(classroom) == [("001", "Aoi", None), ("002", "Ren", None)]


def test_when_a_typed_place_merges_with_a_row_the_later_override_stands(classroom, assignment, staff):
    join(classroom, "01")
    import_rows(classroom, ROSTER)
    typed, row = (classroom.members.get(school_id=each) for each in ("01", "001"))
    for member, score in ((typed, 0.5), (row, 0.7)):
        set_override(assignment=assignment, member=member, score=score, reason="Oral", by=None)
    staff.post(f"/members/{typed.pk}/", {"school_id": "001", "name": "Aoi"})
    assert list(assignment.overrides.values_list("member", "score")) == [(typed.pk, 0.7)]


def test_a_waiting_student_can_correct_their_id_and_use_their_slip_after_being_turned_away(classroom, staff):
    import_rows(classroom, ROSTER)
    join(classroom, "010")
    client = sign_in("010")
    client.post(f"/join/{classroom.join_code}/", {"school_id": "Ａ02"})
    assert [claim.member.shown_id for claim in open_claims(classroom)] == ["A02"]
    decide(staff, classroom, "turn_away")
    client.post(slip(classroom, "001"))
    assert places(classroom)[0] == ("001", "Aoi", "010")


def test_an_id_keeps_its_case_however_it_came(classroom, staff):
    join(classroom, "ab12X")
    member = classroom.members.students().get()
    assert member.shown_id == "ab12X"
    staff.post(f"/members/{member.pk}/", {"school_id": "AB12x", "name": "Aoi"})
    assert 'value="AB12x"' in staff.get(f"/members/{member.pk}/").text


def test_an_archived_class_hands_out_no_code_and_takes_no_work(classroom, staff, owner):
    import_rows(classroom, ROSTER)
    place, analysis = classroom.members.get(school_id="001"), make_analysis(owner)
    staff.post(f"/classes/{classroom.pk}/archive/")
    form = {"add_staff": "1", "staff-name": "Mori", "staff-school_id": "mori", "staff-class_role": "teacher"}
    hand_in = {"action": "hand-in", "class": classroom.pk}
    for reply in (
        staff.get(f"/classes/{classroom.pk}/slips/", follow=True),
        staff.get(f"/members/{place.pk}/"),
        staff.post(f"/members/{place.pk}/act/", {"action": "new-code"}, follow=True),
        staff.post(f"/classes/{classroom.pk}/settings/", form, follow=True),
        staff.post(f"/classes/{classroom.pk}/roster/", {"pasted": "ID,Name\n3,Yui"}),
        staff.post(reverse("assign", args=[classroom.pk]), {"course": "1"}, follow=True),
        staff.get(reverse("new-lab-task", args=[classroom.pk]), follow=True),
        client_for(owner).post(f"/lab/analyses/{analysis.pk}/change/", hand_in, follow=True),
    ):
        assert ("been archived" in reply.text, 'class="code"' in reply.text) == (True, False)
    assert (classroom.members.count(), classroom.analyses.count()) == (4, 0)


def test_a_teacher_promotes_an_assistant_who_is_told_why_they_cannot_make_a_class(classroom, staff, teacher):
    helper = enrol(classroom, make_user("helper"), class_role="assistant")
    for member in (helper, teacher.memberships.get()):
        staff.post(f"/members/{member.pk}/act/", {"action": "teacher" if member == helper else "assistant"})
    assert list(classroom.members.values_list("class_role", flat=True)) == ["teacher", "teacher"]
    for page in ("/", f"/classes/{classroom.pk}/settings/"):
        assert "cannot create or copy" in client_for(helper.user).get(page).text
        assert "cannot create or copy" not in staff.get(page).text
