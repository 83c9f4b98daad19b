"""Creating and copying classes."""

from django.db import transaction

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
    """The same lessons, with no students, last year's dates or last year's data."""
    copy = create_classroom(teacher=teacher, name=name, time_zone=time_zone)
    kept = ("lesson_id", "shared_data", "is_graded", "time_limit", "left_out", "unscored", "counted", "marks_writing")
    Assignment.objects.bulk_create(
        Assignment(classroom=copy, **terms)
        for terms in original.assignments.filter(lesson__is_retired=False, is_lab_task=False).values(*kept)
    )
    return copy
