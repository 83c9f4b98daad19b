"""What publishing a draft would change, and for whom."""

from dataclasses import dataclass

from lessons.attempts.models import Attempt
from lessons.authoring.changes import Change, changes
from lessons.classes.models import Classroom, Member
from lessons.content.edition import Edition
from lessons.content.models import Lesson, exercises_of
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
    classes = Classroom.objects.filter(assignments__lesson=lesson, archived_at=None)
    students = Member.objects.students().filter(classroom__in=classes)
    attempts = Attempt.objects.filter(assignment__lesson=lesson, member__in=students)
    # A step may have gone back to what an earlier version has, whose students then get its words too.
    earlier = map(exercises_of, attempts.order_by().values_list("version", flat=True).distinct())
    changed = set.intersection(*(changed_steps(draft.exercises, other) for other in (published.exercises, *earlier)))
    found, begun = changes(published, draft), attempts.count()
    return Outlook(
        for_everyone=[change for change in found if change.is_wording and change.step not in changed],
        for_newcomers=[change for change in found if not change.is_wording or change.step in changed],
        class_count=classes.count(),
        begun_count=begun,
        not_begun_count=students.count() - begun,
    )
