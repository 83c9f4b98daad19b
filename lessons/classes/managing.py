"""Creating and copying classes."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from lessons.accounts.models import User
from lessons.classes.membership import appoint_teacher
from lessons.classes.models import Assignment, Classroom


@transaction.atomic
def create_classroom(*, teacher: User, name: str, time_zone: str) -> Classroom:
    classroom = Classroom.objects.create(name=name, time_zone=time_zone)
    appoint_teacher(classroom=classroom, user=teacher)
    return classroom


@transaction.atomic
def copy_classroom(*, original: Classroom, teacher: User, name: str, time_zone: str) -> Classroom:
    """The same lessons, with no students, last year's dates or last year's data.

    A graded check has one attempt, so it stays closed for a year unless the teacher gives it a date.
    """
    in_a_year = timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(days=365)
    copy = create_classroom(teacher=teacher, name=name, time_zone=time_zone)
    kept = ("lesson_id", "shared_data", "is_graded", "time_limit", "left_out", "unscored", "counted", "marks_writing")
    Assignment.objects.bulk_create(
        Assignment(classroom=copy, opens_at=in_a_year if terms["is_graded"] else None, **terms)
        for terms in original.assignments.filter(lesson__is_retired=False, is_lab_task=False).values(*kept)
    )
    return copy
