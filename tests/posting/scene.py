"""A school in which every form is on some page, and what a person would type into each."""

from datetime import timedelta

from django.utils import timezone

from lessons.attempts.commenting import send_comment
from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.classes.managing import create_classroom
from lessons.classes.models import Member
from lessons.lti.models import Score
from tests.cast import PASSWORD, enrol, import_rows, make_user
from tests.checks.candidates import load
from tests.routes import ROUTES, admin_urls, fill_the_admin, route_arguments, route_url


def every_page(student, teacher, admin):
    """The pages of the route table and of the admin, each with someone who may open it."""
    attempt, assignment = student.attempt, student.assignment
    classroom = assignment.classroom
    import_rows(classroom, "ID,Name,Section 001,Aoi,A")
    enrol(classroom, make_user("001", name="Aoi"), status="waiting")
    Member.objects.filter(user=None).update(slip_expires_at=timezone.now())
    assignment.due_at = timezone.now() + timedelta(days=1)
    assignment.save()
    student.move("one-group", [1, 1])
    student.press("one-group")
    send_comment(author=teacher, text="Look again.", moments={attempt.pk: None})
    fill_the_admin(attempt)
    assignment.lms_links.update(line_item="https://lms.example/scores")
    Score.objects.update(problem="unreachable")
    # A second class has the lesson still to be started, and a third has it still to be assigned.
    second, third = (create_classroom(teacher=teacher, name=name, time_zone="UTC") for name in ("Second", "Third"))
    assign_lesson(classroom=second, lesson=assignment.lesson)
    newcomer = enrol(second, student.user)

    people = {"anonymous": None, "teacher": teacher, "owner": student.user, "admin": admin}
    arguments = route_arguments(attempt)
    pages = [
        (next(user for role, user in people.items() if role in methods["get"]), route_url(name, arguments))
        for name, (_arguments, methods) in ROUTES.items()
        if "get" in methods and not name.startswith("api:")
    ]
    pages += [
        (student.user, "/"),
        *((teacher, route_url(name, {"class": third.pk})) for name in ("assign", "class-settings")),
    ]
    pages += [
        (teacher, route_url("assign", {"class": third.pk}) + f"?lesson={assignment.lesson_id}"),
        (teacher, route_url("set-up-survey", {"assignment": second.assignments.get().pk})),
        (teacher, route_url("replay", {"attempt": attempt.pk})),
    ]
    pages += [(student.user, route_url("lab-analysis", {"handed-in": arguments["analysis"]}))]
    # A check that is over, and one that is still being taken.
    taken = start_or_resume(assignment=assign_lesson(classroom=second, lesson=load("check-after")), member=newcomer)
    pages += [
        (student.user, taken.get_absolute_url()),
        (teacher, route_url("replay", {"attempt": arguments["sitting"]})),
    ]
    pages += [(teacher, route_url(name, {"assignment": arguments["check"]})) for name in ("grid", "terms")]
    return pages + [(admin, url) for url in admin_urls().values()]


NEW_PASSWORD = "walnut-teapot-77"
# By the name of the field, or by that of the route as well. Other fields stay as the page has them.
TYPED = {
    "name": "Typed",
    "username": "typed",
    "school_id": "typed-1",
    "password": PASSWORD,
    "old_password": PASSWORD,
    "new_password1": NEW_PASSWORD,
    "new_password2": NEW_PASSWORD,
    "code": "ACEF-3479",
    "text": "First line\r\nSecond line",
    "score": "80",
    "reason": "Absent",
    "staff-name": "Helper",
    "staff-school_id": "helper",
    "extension-due_at": "2100-01-01T09:00",
    "extension-sections": "A",
    "extra-minutes": "5",
    "pasted": "ID,Name,x,y\n1,A,1,2\n2,B,3,4\n3,C,5,1",
    "en": "Title",
    "ja": "題",
    "slug": "typed",
    "reply": "1",
    "centers": "[[1, 1], [8, 8]]",
    "issuer": "https://lms.example",
    "client_id": "typed",
    "deployment_ids": "1",
    "auth_url": "https://lms.example/auth",
    "token_url": "https://lms.example/token",
    "key_set_url": "https://lms.example/keys",
    **{("lab-report", name): "Typed" for name in ("name-0", "name-1", "reason", "reply-0", "conclusion")},
    ("survey", "x"): "20",
    ("survey", "y"): "7",
    ("new-lab-task", "title"): "Typed",
    ("sign-in", "username"): "teacher",
    ("admin-sign-in", "username"): "admin",
    ("erase-person", "word"): "owner",
    ("erase-place", "word"): "absent",
    ("erase-class", "word"): "Old",
    ("admin:privacy_notice_add", "language"): "ja",
}


def typed_into(press):
    keys = {name: (press.route, name) if (press.route, name) in TYPED else name for name in press.names}
    return press.values | {name: [TYPED[key]] for name, key in keys.items() if key in TYPED}
