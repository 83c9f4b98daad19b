"""A class to look around in, with students who are plainly marked as simulated."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle

import numpy as np
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from lessons.accounts.codes import display_code, new_code
from lessons.accounts.models import Role, User
from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.classes.managing import create_classroom
from lessons.classes.models import Assignment, Classroom, Member
from lessons.classes.models.classroom import OpenCourse
from lessons.content.models import Lesson
from lessons.demo.checks import misconceptions, take_check
from lessons.demo.habits import CAREFUL, HASTY, LITERAL, SLOW, STUCK, take_lesson

DEFAULT_STUDENTS, MAX_STUDENTS = 40, 5000
TAKEN_BY_ALL, STUDENTS_IN_OTHERS = "centroid", 36
ADMIN, TEACHER, STUDENT = "admin", "teacher", "student"
# None is an absent student.
HABITS = [CAREFUL, HASTY, STUCK, CAREFUL, LITERAL, CAREFUL, SLOW, HASTY, CAREFUL, None]


@dataclass(frozen=True)
class Demo:
    password: str
    classroom: Classroom

    def as_json(self) -> dict[str, object]:
        simulated = User.objects.filter(is_simulated=True).order_by("pk").values_list("username", flat=True)
        accounts = {"admin": ADMIN, "teacher": TEACHER, "student": STUDENT, "simulated": list(simulated)}
        return {"password": self.password, "class": self.classroom.pk, **accounts}

    def instructions(self) -> str:
        return (
            f"Sign in with one of these IDs and the password {self.password}\n"
            f"  {STUDENT:8} takes the lessons\n"
            f"  {TEACHER:8} watches a class of simulated students\n"
            f"  {ADMIN:8} manages users and lessons at /admin/"
        )


def new_password() -> str:
    return display_code(new_code(12)).lower()


@transaction.atomic
def open_demo() -> Demo:
    """Create the demo, or take it up again. Its password is stored nowhere, so each start makes a new one."""
    classroom = Classroom.objects.order_by("pk").first()
    if classroom is None:
        return create_demo(students=DEFAULT_STUDENTS)
    password = new_password()
    accounts = User.objects.filter(is_simulated=True) | User.objects.filter(username__in=[ADMIN, TEACHER, STUDENT])
    accounts.update(password=make_password(password))
    return Demo(password, classroom)


@transaction.atomic
def create_demo(*, students: int) -> Demo:
    password = new_password()
    hashed = make_password(password)
    User.objects.create(username=ADMIN, name="Demo admin", role=Role.ADMIN, password=hashed)
    teacher = User.objects.create(username=TEACHER, name="Demo teacher", role=Role.TEACHER, password=hashed)
    classroom = create_classroom(teacher=teacher, name="Demo class / デモクラス", time_zone="UTC")

    users = User.objects.bulk_create(
        [User(username=STUDENT, name="Demo student", password=hashed)]
        + [
            User(username=f"sim{number:03}", name=f"Student {number:03}", password=hashed, is_simulated=True)
            for number in range(1, students + 1)
        ]
    )
    User.objects.update(has_read_notice=True)
    _, *simulated = Member.objects.bulk_create(
        Member(
            classroom=classroom,
            user=user,
            school_id=user.username,
            name=user.name,
            verified=True,
            section="AB"[index > students / 2],
        )
        for index, user in enumerate(users)
    )
    lessons = Lesson.objects.published().filter(is_check=False)
    for index, lesson in enumerate(sorted(lessons, key=lambda lesson: lesson.slug != TAKEN_BY_ALL)):
        assignment = assign_lesson(classroom=classroom, lesson=lesson)
        _simulate(assignment, simulated[:STUDENTS_IN_OTHERS] if index else simulated)
    for index, check in enumerate(Lesson.objects.published().filter(is_check=True)):
        assignment = assign_lesson(classroom=classroom, lesson=check)
        _simulate_check(assignment, simulated[:STUDENTS_IN_OTHERS], is_taught=index > 0)
    OpenCourse.objects.create(pk=1, is_open=True)
    return Demo(password, classroom)


def _simulate_check(assignment: Assignment, members: list[Member], *, is_taught: bool) -> None:
    random = np.random.default_rng(assignment.seed)
    for number, (member, habit) in enumerate(zip(members, cycle(HABITS))):
        if habit:
            attempt, began = (
                start_or_resume(assignment=assignment, member=member),
                timezone.now() - timedelta(minutes=9),
            )
            take_check(attempt, misconceptions(number, is_taught=is_taught), random, began)


def _simulate(assignment: Assignment, members: list[Member]) -> None:
    random = np.random.default_rng(assignment.seed)
    for member, habit in zip(members, cycle(HABITS)):
        if habit:
            began = timezone.now() - timedelta(minutes=random.uniform(12, 16))
            take_lesson(start_or_resume(assignment=assignment, member=member), habit, random, began)
