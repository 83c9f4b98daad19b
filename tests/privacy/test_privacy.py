import json
import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.core import serializers
from django.utils import timezone

from lessons.accounts.invitations import reset_password
from lessons.accounts.models import Event, Invitation, User
from lessons.accounts.tokens import make_token
from lessons.attempts.commenting import send_comment
from lessons.attempts.models import Attempt, Mark
from lessons.classes.assigning import extend, set_override
from lessons.classes.managing import create_classroom
from lessons.classes.membership import join_by_code
from lessons.classes.models import Classroom, Member, Override
from lessons.privacy import expiry
from lessons.privacy.models import Notice
from tests.cast import Student, client_for, import_rows, make_analysis, make_user, sign_in
from tests.forms import FormValues
from tests.lti.rows import come_from_an_lms

OUR_MODELS = [model for model in apps.get_models() if model.__module__.startswith("lessons.") and not model._meta.proxy]
# These refer to an admin as the author of a lesson, never to a learner. A model of any other kind needs a row below.
AUTHORING = {"authoring", "content"}


def refers_to_a_user(model):
    parents = [field.related_model for field in model._meta.fields if field.is_relation]
    return User in parents or any(parent in (Member, Attempt) for parent in parents)


PERSONAL = {m for m in OUR_MODELS if refers_to_a_user(m) and m._meta.app_label not in AUTHORING} - {Classroom}


@pytest.fixture
def subject(student, classmate, teacher, assignment):
    """Someone with a row in every model that can hold one, and a classmate with work."""
    user, member = student.user, student.attempt.member
    Student(classmate, assignment).press("one-group")
    student.press("one-group")
    question = student.attempt.exercises.steps[0].questions[0]
    student.client.post(f"/attempts/{student.id}/steps/one-group/{question.key}/", {"reply": 0})
    send_comment(author=teacher, text="Look again", moments={student.id: 1})
    extend(assignment=assignment, members=[member.pk], sections=[], due_at=timezone.now())
    Override.objects.create(assignment=assignment, member=member, score=1, reason="On paper")
    assignment.extra_times.create(member=member, minutes=5)
    student.attempt.drawn_items.create(question="one-group/least")
    Mark.objects.create(answer=student.attempt.answers.get(), share=1)
    make_analysis(user)
    come_from_an_lms(member, assignment)
    student.attempt.picks.create(step="one-group")
    make_token(user=user, name="Notebook", days=1)
    reset_password(user=user, by=teacher)
    User.objects.filter(pk=user.pk).update(name="Unmistakable")
    Member.objects.filter(user=user).update(name="Unmistakable")
    user.refresh_from_db()
    return user


def everything():
    return serializers.serialize(
        "json", [row for model in [*OUR_MODELS, LogEntry] for row in model._base_manager.all()]
    )


def test_the_download_has_every_model_that_refers_to_a_user_and_nothing_of_others(subject):
    text = client_for(subject).get("/accounts/records.json").getvalue().decode()
    records = json.loads(text)
    assert {model._meta.label_lower for model in PERSONAL if not records.get(model._meta.label_lower)} == set()
    assert records["lab.table"][0]["cells"][1] == ["A", "1", "1"]
    assert len(records["attempts.position"]) == 1
    assert not any(secret in text for secret in ("classmate", subject.password, Invitation.objects.get().digest))
    assert Event.objects.first().action == "exported"


def test_erasing_a_person_empties_every_such_model_of_them_and_spares_others(subject, admin):
    client, url = client_for(admin), f"/accounts/{subject.pk}/erase/"
    form = {"username": "owner", "name": "Unmistakable", "role": "student", "is_active": "on", "language": "en"}
    client.post(f"/admin/accounts/user/{subject.pk}/change/", form)
    before = {model: model._base_manager.count() for model in PERSONAL - {Event}}
    shown = client.post(url, {"word": "wrong"}).text
    assert ("Positions: 1" in shown, "Older backups" in shown) == (True, True)
    client.post(url, {"word": "owner"})
    assert [model for model, count in before.items() if model._base_manager.count() >= count] == []
    assert "Unmistakable" not in everything()
    assert Attempt.objects.get().member.user.username == "classmate"
    assert list(Event.objects.values_list("action", "subject")) == [("erased", None), ("reset", None)]


def test_only_an_archived_class_can_be_erased_and_accounts_stay(subject, admin, classroom):
    client, url = client_for(admin), f"/classes/{classroom.pk}/erase/"
    assert client.post(url, {"word": classroom.name}).status_code == 404
    Classroom.objects.update(archived_at=timezone.now())
    assert url in client.get(f"/admin/classes/classroom/{classroom.pk}/change/").text
    client.post(url, {"word": classroom.name})
    assert (Member.objects.count(), Attempt.objects.count(), User.objects.count()) == (0, 0, 4)


def test_a_student_reads_the_notice_once_before_any_lesson(student):
    User.objects.update(has_read_notice=False)
    Notice.objects.create(language="ja", text="<b>本校の方針</b>")
    shown = student.client.get(f"/attempts/{student.id}/", follow=True)
    assert ("every move that you make" in shown.text, "&lt;b&gt;本校の方針" in shown.text) == (True, True)
    assert student.client.post(shown.redirect_chain[-1][0])["Location"] == f"/attempts/{student.id}/"
    assert student.client.get("/lab/").status_code == 200
    assert student.client.post("/accounts/privacy/?next=//elsewhere.test/")["Location"] == "/"


def test_expired_sessions_and_codes_are_cleared(owner, classmate, teacher, classroom):
    sign_in("classmate")
    reset_password(user=classmate, by=teacher)
    import_rows(classroom, "ID,Name 1,Aoi")
    past = timezone.now() - timedelta(seconds=1)
    Session.objects.update(expire_date=past)
    Invitation.objects.update(expires_at=past)
    Member.objects.filter(user=None).update(slip_expires_at=past)
    sign_in("owner")
    expiry.clear_expired()
    assert (Session.objects.count(), Invitation.objects.count(), Member.objects.get(user=None).slip_code) == (
        1,
        0,
        None,
    )


def test_rows_that_may_be_the_person_are_offered_unticked_and_stay_unless_ticked(classroom, teacher, admin):
    other = create_classroom(teacher=teacher, name="Art", time_zone="UTC")
    import_rows(classroom, "ID,Name 001,Unmistakable")
    import_rows(other, "ID,Name 001,Namesake")
    waiting = join_by_code(classroom=classroom, user=make_user("aoi", name="Aoi"), school_id="001").user
    client, url = client_for(admin), f"/accounts/{waiting.pk}/erase/"
    page = client.get(url).text
    assert all(words in page for words in ("Unmistakable", "Data science", "Namesake", "Art"))
    assert "row" not in FormValues(page).values
    reply = client.post(url, {"word": "aoi", "row": classroom.members.get(user=None).pk}, follow=True)
    assert ("stay in: Art." in reply.text, "The records have been erased" in reply.text) == (True, False)
    assert ("Unmistakable" in everything(), "Namesake" in everything()) == (False, True)


def test_erasing_someone_who_only_typed_an_id_leaves_the_row_to_its_owner(classroom, assignment, teacher, admin):
    impostor = join_by_code(classroom=classroom, user=make_user("zed"), school_id="001")
    import_rows(classroom, "ID,Name 001,Aoi")
    set_override(assignment=assignment, member=impostor, score=0.8, reason="Absent", by=teacher)
    client_for(admin).post(f"/accounts/{impostor.user_id}/erase/", {"word": "zed"})
    assert list(Override.objects.values_list("member__name", "member__user")) == [("Aoi", None)]


def test_an_admin_finds_and_erases_a_student_who_never_arrived(classroom, admin):
    import_rows(classroom, "ID,Name A1,Unmistakable A2,Ren")
    client = client_for(admin)
    [url] = re.findall(r"/members/\d+/erase/", client.get("/admin/classes/emptyplace/?q=A1").text)
    client.post(url, {"word": "A1"})
    assert ("Unmistakable" in everything(), "Ren" in everything()) == (False, True)


def test_a_teacher_deletes_a_wrong_roster_but_not_those_who_arrived(classroom, staff, owner):
    import_rows(classroom, "ID,Name 1,Unmistakable 2,Ren")
    everyone = list(classroom.members.values_list("pk", flat=True))
    assert (
        "deleted: 2" in staff.post(f"/classes/{classroom.pk}/students/delete/", {"member": everyone}, follow=True).text
    )
    assert ("Unmistakable" in everything(), classroom.members.count()) == (False, 2)


def test_an_erased_classs_name_leaves_the_log(student, staff, classroom, assignment, admin):
    staff.get(f"/api/v1/classes/{classroom.pk}/grades.csv")
    staff.get(f"/api/v1/assignments/{assignment.pk}/positions.csv")
    for as_0_1_0_wrote in ("grades: Data science", "positions: Data science - centroid", "grades: Data science 2"):
        Event.objects.create(action="exported", detail=as_0_1_0_wrote)
    Classroom.objects.update(archived_at=timezone.now())
    client_for(admin).post(f"/classes/{classroom.pk}/erase/", {"word": classroom.name})
    assert re.findall(r'Data science[^"]*', everything()) == ["Data science 2"]


def test_a_teacher_deletes_a_class_only_while_it_holds_no_work(student, staff, classroom, teacher):
    url = f"/classes/{classroom.pk}/delete/"
    assert "cannot be deleted" in staff.post(url, follow=True).text
    student.attempt.delete()
    Student(teacher, student.assignment).press("one-group")
    staff.post(url)
    assert (Classroom.objects.count(), User.objects.count()) == (0, 2)
