"""When a graded check is open to its student, and when they may see how they did. Times are Unix seconds."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from math import inf
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.attempts.models import Attempt
from lessons.attempts.progress import recount_answers
from lessons.classes.deadlines import Deadlines
from lessons.classes.models import Assignment, Classroom

# An answer given in the last second still has to cross the network.
GRACE = 5


class Sitting(NamedTuple):
    closes: float = inf
    handed_in_at: datetime | None = None
    is_closed: bool = False

    @property
    def closes_at(self) -> datetime | None:
        return None if self.closes == inf else datetime.fromtimestamp(self.closes, UTC)


def sitting_of(attempt: Attempt, now: datetime | None = None) -> Sitting:
    """Anything but a graded check is open for good."""
    if not attempt.assignment.is_graded:
        return Sitting()
    times = (attempt.started_at, attempt.handed_in_at, attempt.fixed_end)
    return _sitting(
        Deadlines(attempt.assignment), now or timezone.now(), attempt.member_id, attempt.member.section, *times
    )


def sittings_of(assignment: Assignment, among: QuerySet[Attempt] | None = None) -> dict[int, Sitting]:
    """By attempt. It is empty unless the assignment is graded."""
    if not assignment.is_graded:
        return {}
    deadlines, now = Deadlines(assignment), timezone.now()
    attempts = (Attempt.objects if among is None else among).filter(assignment=assignment)
    rows = attempts.values_list("pk", "member", "member__section", "started_at", "handed_in_at", "fixed_end")
    return {row[0]: _sitting(deadlines, now, *row[1:]) for row in rows}


def open_sittings(assignment: Assignment, among: QuerySet[Attempt] | None = None) -> set[int]:
    """The ids of their attempts."""
    return {pk for pk, sitting in sittings_of(assignment, among).items() if not sitting.is_closed}


def is_being_taken(assignment: Assignment) -> bool:
    """By a student. A teacher's trial holds nothing up."""
    return bool(open_sittings(assignment, Attempt.objects.by_students()))


def _sitting(
    deadlines: Deadlines,
    now: datetime,
    member: int,
    section: str,
    started_at: datetime,
    handed_in_at: datetime | None,
    fixed_end: datetime | None,
) -> Sitting:
    closes = fixed_end.timestamp() if fixed_end else deadlines.closes(member, section, started_at.timestamp())
    return Sitting(closes, handed_in_at, handed_in_at is not None or now.timestamp() >= closes + GRACE)


def shows_results(attempt: Attempt) -> bool:
    """To its owner. Every page, endpoint and download that they can reach asks this."""
    assignment = attempt.assignment
    if not assignment.is_graded:
        return True
    return bool(assignment.released_at or attempt.member.is_staff) and sitting_of(attempt).is_closed


def hand_in(*, attempt: Attempt) -> None:
    if attempt.assignment.is_graded and not sitting_of(attempt).is_closed:
        # The new revision makes an answer that is being stored at this moment look again.
        Attempt.objects.filter(pk=attempt.pk, handed_in_at=None).update(
            handed_in_at=timezone.now(), revision=F("revision") + 1
        )


def reopen(*, attempt: Attempt, minutes: int, may_shorten: bool = False) -> bool:
    """False if another teacher has already reopened it for longer."""
    until, sitting = timezone.now() + timedelta(minutes=minutes), sitting_of(attempt)
    if not (may_shorten or sitting.is_closed) and sitting.closes > until.timestamp():
        return False
    Attempt.objects.filter(pk=attempt.pk).update(handed_in_at=None, fixed_end=until, revision=F("revision") + 1)
    return True


@transaction.atomic
def decide_on_late(*, attempt: Attempt, answers: Collection[int], accept: bool) -> None:
    """One that was declined can still be accepted."""
    held = attempt.answers.filter(pk__in=answers, is_held=True)
    held.update(is_held=not accept, is_declined=not accept)
    recount_answers(attempt.pk)


def keep_closed(*, assignment: Assignment) -> None:
    """Students who may have seen the right answers must not get back in by a change of dates or limits."""
    for pk, sitting in sittings_of(assignment).items() if assignment.released_at else ():
        if sitting.is_closed and not sitting.handed_in_at:
            Attempt.objects.filter(pk=pk, fixed_end=None).update(fixed_end=sitting.closes_at)


@transaction.atomic
def set_released(*, assignment: Assignment, released: bool) -> None:
    keep_closed(assignment=assignment)
    assignment.released_at = timezone.now() if released else None
    assignment.save(update_fields=["released_at"])
    keep_closed(assignment=assignment)


@transaction.atomic
def set_archived(*, classroom: Classroom, archived: bool) -> None:
    """Archiving closes every check, so it waits for those who are taking one against the clock."""
    for assignment in classroom.assignments.all():
        if archived and not classroom.archived_at and assignment.time_limit and is_being_taken(assignment):
            reason = _("Someone is taking “%(check)s” against the clock. Archive the class when their time is up.")
            raise ValidationError(reason % {"check": assignment})
        keep_closed(assignment=assignment)
    classroom.archived_at = (classroom.archived_at or timezone.now()) if archived else None
    classroom.save(update_fields=["archived_at"])
