"""Creating and copying classes, and giving them lessons, time and scores."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from lessons.accounts.models import User
from lessons.classes.membership import appoint_teacher
from lessons.classes.models import Assignment, Classroom, Extension, Member, Override
from lessons.content.models import Lesson


@transaction.atomic
def create_classroom(*, teacher: User, name: str, time_zone: str) -> Classroom:
    classroom = Classroom.objects.create(name=name, time_zone=time_zone)
    appoint_teacher(classroom=classroom, user=teacher)
    return classroom


@transaction.atomic
def copy_classroom(*, original: Classroom, teacher: User, name: str, time_zone: str) -> Classroom:
    """The same lessons, with no students, last year's dates or last year's data."""
    copy = create_classroom(teacher=teacher, name=name, time_zone=time_zone)
    Assignment.objects.bulk_create(
        Assignment(classroom=copy, lesson_id=assignment.lesson_id, shared_data=assignment.shared_data)
        for assignment in original.assignments.filter(lesson__is_retired=False)
    )
    return copy


def assign_lesson(*, classroom: Classroom, lesson: Lesson, **terms: object) -> Assignment:
    """A form sent twice assigns the lesson once."""
    assignment, _ = Assignment.objects.get_or_create(classroom=classroom, lesson=lesson, defaults=terms)
    return assignment


@transaction.atomic
def extend(*, assignment: Assignment, members: Collection[int], sections: Collection[str], due_at: datetime) -> None:
    """Replaces any extension that these students or sections had."""
    assignment.extensions.filter(Q(member__in=members) | Q(section__in=sections)).delete()
    Extension.objects.bulk_create(
        [Extension(assignment=assignment, member_id=member, due_at=due_at) for member in members]
        + [Extension(assignment=assignment, section=section, due_at=due_at) for section in sections]
    )


def set_override(*, assignment: Assignment, member: Member, score: float, reason: str, by: User) -> None:
    """One statement, which no other teacher's change can come in the middle of."""
    Override.objects.bulk_create(
        [Override(assignment=assignment, member=member, score=score, reason=reason, set_by=by)],
        update_conflicts=True,
        unique_fields=["assignment", "member"],
        update_fields=["score", "reason", "set_by", "set_at"],
    )
