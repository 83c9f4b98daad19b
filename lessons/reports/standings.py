"""Where each student of a class stands in one assignment: one query, and no position is read."""

from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import ExpressionWrapper, F, FilteredRelation, Q
from msgspec import Struct

from lessons.attempts.fields import StructField
from lessons.classes.models import Assignment, in_roster_order
from lessons.classes.models.member import IS_GUEST, SHOWN_ID
from lessons.exercises.progress import Opened, Summary


class Standing(NamedTuple):
    member: int
    shown_id: str
    name: str
    section: str
    username: str | None
    simulated: bool | None
    guest: bool
    # None until the student starts.
    attempt: int | None
    version: UUID | None
    positions: int | None
    summary: Summary | None
    opened: Opened | None


class _JustTheScore(Struct):
    score: float = 0
    is_pending: bool = False


def standings(assignment: Assignment, section: str = "") -> list[Standing]:
    rows = (
        _with_work(assignment)
        .in_section(section)
        .values_list(
            *("pk", SHOWN_ID, "name", "section", "user__username", "user__is_simulated", IS_GUEST),
            *("work__pk", "work__version", "work__position_count", "work__summary", "work__opened"),
        )
    )
    return in_roster_order(map(Standing._make, rows))


def scores(assignment: Assignment) -> list[dict[str, object]]:
    """Less than the standings, for scripts that poll: the rest of each summary is skipped, not decoded."""
    summary = ExpressionWrapper(F("work__summary"), StructField(_JustTheScore))
    columns = ("pk", "user__username", "school_id", "shown_id", "name", "section", "work__pk", "work__position_count")
    rows = (
        _with_work(assignment).annotate(shown_id=SHOWN_ID, earned=summary).values_list(*columns, "earned", named=True)
    )
    overrides = dict(assignment.overrides.values_list("member", "score"))
    return [
        {
            "username": username or school_id,
            "student_id": shown_id,
            "name": name,
            "section": section,
            "attempt": attempt,
            "score": earned.score if earned else None,
            "pending": earned is not None and earned.is_pending,
            "override": overrides.get(pk),
            "positions": positions or 0,
        }
        for pk, username, school_id, shown_id, name, section, attempt, positions, earned in in_roster_order(rows)
    ]


def _with_work(assignment: Assignment) -> Any:
    students = assignment.students()
    return students.annotate(work=FilteredRelation("attempts", condition=Q(attempts__assignment=assignment.pk)))
