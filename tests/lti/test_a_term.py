"""A class's term, in each LMS, ends with the right grade for every student there."""

from datetime import timedelta

import pytest
from django.utils import timezone

from lessons.attempts.models import Attempt
from lessons.classes.assigning import extend, set_override
from lessons.classes.models import Assignment
from tests.cast import Student, client_for, import_rows
from tests.lti.brands import Canvas, Moodle
from tests.lti.test_entering import with_id
from tests.lti.test_scores import later
from tests.lti.visits import launch

pytestmark = pytest.mark.parametrize("lms", [Moodle, Canvas], indirect=True)
ONE_GOAL, TWO_GOALS = 1.11, 2.22


@pytest.fixture
def students(connected, classroom, assignment, teacher):
    """Aoi works, Ren only opens it, Yui has an override, Sora never comes, and Kai has no id in the LMS."""
    connected.ids = {"aoi": "S1a", "ren": "S2b", "yui": "S3c", "sora": "S4d", "kai": ""}
    connected.grades = {"ren": 7, "sora": 9}  # typed by the teacher
    import_rows(classroom, "ID,Name S2b,Ren S3c,Yui S4d,Sora")
    come = {sub: launch(connected, sub, **with_id(id)).user for sub, id in connected.ids.items() if sub != "sora"}
    students = {sub: Student(user, assignment) for sub, user in come.items()}
    students["aoi"].press("two-groups")
    students["kai"].press("two-groups")
    set_override(assignment=assignment, member=students["yui"].attempt.member, score=0.85, reason="Oral", by=teacher)
    view = connected.STUDENT_VIEW
    trial = launch(connected, view.sub, view.roles)
    assert Attempt.objects.filter(member__user=trial.user).exists()
    Student(trial.user, assignment).press("two-groups")
    return students


def test_by_the_grade_service(connected, students, assignment, classroom, staff):
    later()
    students["aoi"].move("two-groups", [5, 5])
    later()
    assert connected.grades == {"aoi": TWO_GOALS, "ren": 7, "yui": 8.5, "sora": 9, "kai": ONE_GOAL}
    assert set(getattr(connected, "attempts_used", {"": 1}).values()) == {1}
    assert classroom.members.students().count() == 5

    # Yui was in a classmate's place, and had its override.
    staff.post(f"/members/{students['yui'].attempt.member_id}/act/", {"action": "free"})
    launch(connected, "yui", **with_id("S3c"))
    later()
    assert connected.grades["yui"] is None


def test_by_a_file(connected, students, assignment, classroom, staff):
    options = {"shape": connected.SHAPE, "assignment": assignment.pk, "out_of": 10, "title": connected.TITLE}
    connected.import_grades(staff.get(f"/api/v1/classes/{classroom.pk}/grades.csv", options).getvalue())
    assert connected.grades == {"aoi": ONE_GOAL, "ren": 7, "yui": 8.5, "sora": 9}


def test_the_teacher_can_leave_late_work_out_and_an_extension_brings_it_back(connected, students, assignment, staff):
    aoi, due = students["aoi"], timezone.now()
    Assignment.objects.update(due_at=due - timedelta(minutes=1))  # its last minute ends now
    aoi.move("two-groups", [5, 5])

    def seen_after(counts):
        staff.post(f"/lti/assignments/{assignment.pk}/", {"counts": counts})
        later()
        return connected.grades["aoi"], connected.submitted_at["aoi"] <= due.isoformat()

    assert [seen_after(counts) for counts in ("all", "on-time", "all", "on-time")] == [
        (TWO_GOALS, False),
        (ONE_GOAL, True),
    ] * 2
    extend(assignment=assignment, members=[aoi.attempt.member_id], sections=[], due_at=due + timedelta(days=1))
    later()
    assert connected.grades["aoi"] == TWO_GOALS


def test_an_assistant_changes_no_grade_until_promoted_and_a_demotion_lasts(connected, students, assignment, staff):
    helper = launch(connected, "helper", connected.ASSISTANT).user
    act, override = (
        f"/members/{helper.memberships.get().pk}/act/",
        f"/assignments/{assignment.pk}/scores/{students['aoi'].attempt.member_id}/",
    )
    allowed = [client_for(helper).get(override).status_code]
    for class_role in ("teacher", "assistant", "student"):
        staff.post(act, {"action": class_role})
        launch(connected, "helper", connected.ASSISTANT)
        assert helper.memberships.get().class_role == class_role
        allowed.append(client_for(helper).get(override).status_code)
    assert allowed == [404, 200, 404, 404]
