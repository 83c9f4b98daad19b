"""Giving a class its lessons, and its students time and scores."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from lessons.accounts.models import User
from lessons.classes.models import Assignment, Classroom, Extension, ExtraTime, Member, Override
from lessons.content.models import Lesson


def assign_lesson(*, classroom: Classroom, lesson: Lesson, **terms: object) -> Assignment:
    """A form sent twice assigns the lesson once. A check is graded unless the terms say otherwise."""
    terms = {"is_graded": lesson.is_check} | terms
    assignment, _ = Assignment.objects.get_or_create(classroom=classroom, lesson=lesson, defaults=terms)
    return assignment


@transaction.atomic
def assign_course(*, classroom: Classroom) -> int:
    """Every lesson that the class lacks. Checks are left to the teacher, as they need dates. Says how many."""
    lessons = Lesson.objects.assignable().filter(is_check=False).exclude(assignments__classroom=classroom)
    return len([assign_lesson(classroom=classroom, lesson=lesson) for lesson in lessons])


@transaction.atomic
def extend(*, assignment: Assignment, members: Collection[int], sections: Collection[str], due_at: datetime) -> None:
    """Replaces any extension that these students or sections had."""
    assignment.extensions.filter(Q(member__in=members) | Q(section__in=sections)).delete()
    Extension.objects.bulk_create(
        [Extension(assignment=assignment, member_id=member, due_at=due_at) for member in members]
        + [Extension(assignment=assignment, section=section, due_at=due_at) for section in sections]
    )


def give_extra_time(*, assignment: Assignment, members: Collection[int], minutes: int) -> None:
    """Replaces any that these students had."""
    ExtraTime.objects.bulk_create(
        [ExtraTime(assignment=assignment, member_id=member, minutes=minutes) for member in members],
        update_conflicts=True,
        unique_fields=["assignment", "member"],
        update_fields=["minutes"],
    )


def set_override(*, assignment: Assignment, member: Member, score: float, reason: str, by: User) -> None:
    """One statement, which no other teacher's change can come in the middle of."""
    Override.objects.bulk_create(
        [Override(assignment=assignment, member=member, score=score, reason=reason, set_by=by)],
        update_conflicts=True,
        unique_fields=["assignment", "member"],
        update_fields=["score", "reason", "set_by", "set_at"],
    )
