"""Links, roles and lessons that change after the first launch."""

import pytest

from lessons.accounts.invitations import reset_password
from lessons.accounts.models import Event
from lessons.content.seeds import load_lesson
from lessons.lti.claims import CORE
from lessons.lti.models import Link, Platform
from lessons.lti.scores import send_due_scores
from tests.cast import Student, client_for, import_rows
from tests.lti.lms import INSTRUCTOR, Click
from tests.lti.test_entering import ASSISTANT, with_id
from tests.lti.test_scores import later
from tests.lti.visits import Visit, launch


def test_a_link_made_with_a_password_is_logged_and_undone_by_a_reset(connected, owner, teacher):
    Visit(connected, Click("mallory")).arrive().link("owner")
    assert Event.objects.filter(action="linked", subject=owner).exists()
    reset_password(user=owner, by=teacher)
    assert launch(connected, "mallory").user != owner


def test_a_former_assistants_id_is_not_taken_on_trust(connected, classroom, staff):
    Platform.objects.update(vouches_for_ids=False)
    import_rows(classroom, "ID,Name 001,Aoi")
    member = launch(connected, "ta", ASSISTANT, **with_id("001")).user.memberships.get()
    staff.post(f"/members/{member.pk}/act/", {"action": "student"})
    launch(connected, "ta", **with_id("001"))
    assert list(classroom.members.students().values_list("name", "user")) == [("Aoi", None)]


def test_only_a_teacher_changes_an_activitys_lesson_and_the_old_score_is_withdrawn(connected, assignment, settings):
    load_lesson(settings.SEEDS_DIR / "iteration")
    Student(launch(connected, "aoi").user, assignment).press("two-groups")
    send_due_scores()
    launch(connected, "ren", custom={"lesson": "iteration"})
    assert Link.objects.get().assignment == assignment
    launch(connected, "prof", [INSTRUCTOR], custom={"lesson": "iteration"})
    later()
    assert [score.get("scoreGiven") for score in connected.scores] == [pytest.approx(11.11, abs=0.01), None]


@pytest.mark.parametrize(
    "claims",
    [{f"{CORE}target_link_uri": "http://[x", f"{CORE}custom": {}}, {"name": "a\ud800"}, {"name": "a\0"}],
    ids=ascii,
)
def test_broken_claims_are_no_server_error(connected, claims):
    assert launch(connected, "aoi", claims=claims).page.status_code in (200, 400)


def test_a_student_is_offered_no_choice_of_lesson(connected):
    assert Visit(connected, Click("aoi", choosing=True)).arrive().page.status_code == 400


def test_a_launch_signs_out_the_browsers_last_user(connected, owner):
    assert Visit(connected, Click("aoi"), client_for(owner)).arrive().user is None
