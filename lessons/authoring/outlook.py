"""What publishing a draft would change, and for whom."""

from dataclasses import dataclass

from lessons.attempts.models import Attempt
from lessons.authoring.changes import Change, changes
from lessons.classes.models import Classroom, Member
from lessons.content.edition import Edition
from lessons.content.models import Lesson
from lessons.content.publishing import changed_steps


@dataclass(frozen=True)
class Outlook:
    for_everyone: list[Change]
    for_newcomers: list[Change]
    # In classes that are not archived.
    class_count: int
    begun_count: int
    not_begun_count: int


def outlook(lesson: Lesson, draft: Edition) -> Outlook:
    published = lesson.published_edition()
    changed, found = changed_steps(draft.exercises, published.exercises), changes(published, draft)
    classes = Classroom.objects.filter(assignments__lesson=lesson, archived_at=None)
    students = Member.objects.students().filter(classroom__in=classes)
    begun = Attempt.objects.filter(assignment__lesson=lesson, member__in=students).count()
    return Outlook(
        for_everyone=[change for change in found if change.is_wording and change.step not in changed],
        for_newcomers=[change for change in found if not change.is_wording or change.step in changed],
        class_count=classes.count(),
        begun_count=begun,
        not_begun_count=students.count() - begun,
    )
