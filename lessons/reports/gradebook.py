"""Every student's score in every assignment of a class."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from lessons.attempts.models import Attempt
from lessons.attempts.sittings import open_sittings
from lessons.classes.deadlines import Deadlines
from lessons.classes.models import Assignment, Classroom, Member, Override, in_roster_order
from lessons.content.models import exercises_of
from lessons.exercises.scoring import score

FEW_MEMBERS = 100  # naming more in a query takes longer than reading the whole class


class Grade(NamedTuple):
    """Scores run from 0 to 1. None means not started, which is not the same as 0."""

    assignment: Assignment
    due: datetime | None
    earned: float | None
    earned_on_time: float | None
    override: Override | None
    has_work: bool
    awaits_a_mark: bool = False
    is_being_taken: bool = False  # a graded check

    @property
    def is_pending(self) -> bool:
        """Its scores are then of the rest of the work, and may change."""
        return (self.awaits_a_mark or self.is_being_taken) and not self.override

    @property
    def final(self) -> float | None:
        return self.override.score if self.override else self.earned

    @property
    def on_time(self) -> float | None:
        return self.override.score if self.override else self.earned_on_time

    @property
    def is_late(self) -> bool:
        return self.final != self.on_time

    def for_an_lms(self, *, on_time: bool) -> float | None:
        """None for a student who has only opened the lesson, as a 0 would replace whatever the LMS holds."""
        if self.is_pending or not (self.has_work or self.override):
            return None
        return self.on_time if on_time else self.final


@dataclass(frozen=True)
class Gradebook:
    assignments: list[Assignment]
    rows: list[tuple[Member, list[Grade]]]


def gradebook(classroom: Classroom, members: Iterable[Member], only: Assignment | None = None) -> Gradebook:
    chosen = classroom.assignments.filter(pk=only.pk) if only else classroom.assignments.all()
    assignments = list(chosen.in_course_order().prefetch_related("extensions", "overrides"))
    members = in_roster_order(members)
    attempts = Attempt.objects.filter(assignment__in=assignments)
    if len(members) <= FEW_MEMBERS:
        attempts = attempts.filter(member__in=members)
    work = {
        (row[0], row[1]): row[2:] for row in attempts.values_list("assignment", "member", "pk", "version", "summary")
    }
    being_taken = {pk for each in assignments for pk in open_sittings(each, attempts)}
    overrides = {(a.pk, override.member_id): override for a in assignments for override in a.overrides.all()}

    def grade(deadlines: Deadlines, member: int, section: str) -> Grade:
        assignment, due = deadlines.assignment, deadlines.due(member, section)
        key = assignment.id, member
        attempt, version, summary = work.get(key, (None, None, None))
        if not summary or (assignment.is_lab_task and not summary.has_work):  # reading a task is no report
            return Grade(assignment, due, None, None, overrides.get(key), False)
        earned, on_time, late_from = summary.score, summary.score, deadlines.late_from(member, section)
        # A graded check counts only what came in time, or what a teacher accepted.
        if summary.earned_after(late_from) and not assignment.is_graded:
            on_time = min(earned, score(exercises_of(version), summary, late_from))
        state = summary.has_work, summary.is_pending, attempt in being_taken
        return Grade(assignment, due, earned, on_time, overrides.get(key), *state)

    columns = [Deadlines(assignment) for assignment in assignments]
    return Gradebook(assignments, [(m, [grade(each, m.id, m.section) for each in columns]) for m in members])
