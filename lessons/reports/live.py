"""The class at this moment."""

from dataclasses import dataclass, field
from functools import cache
from math import inf
from uuid import UUID

from django.db.models import Count, Max, Sum

from lessons.attempts.models import Attempt, Dataset, Pick
from lessons.classes.models import Assignment
from lessons.content.models import exercises_of
from lessons.exercises.diagnoses import Diagnosis
from lessons.exercises.folding import present_faults
from lessons.exercises.progress import Opened, Summary
from lessons.exercises.steps import Experiment, Step
from lessons.reports.standings import Standing


@dataclass(slots=True)
class Seat:
    student: Standing
    attempt: int
    summary: Summary
    step: Step
    tile: Summary | Opened  # whichever has the later plot
    finished: bool
    faults: list[Diagnosis]


@dataclass
class Room:
    seats: list[Seat] = field(default_factory=list)
    not_started: list[Standing] = field(default_factory=list)
    # When the next finding's patience runs out, which changes the picture though nobody moves.
    changes_at: float = inf


def room(students: list[Standing], now: float) -> Room:
    @cache
    def step_of(version: UUID, key: str) -> Step:
        return exercises_of(version).step(key) or exercises_of(version).steps[0]

    present = Room()
    for student in students:
        if not (student.attempt and student.summary and student.version):
            present.not_started.append(student)
            continue
        summary = student.summary
        tile = student.opened if student.opened and student.opened.at > (summary.made_at or 0) else summary
        step = step_of(student.version, tile.step)
        faults = present_faults(summary, step, now) if summary.findings else []
        present.seats.append(Seat(student, student.attempt, summary, step, tile, summary.finished, faults))
        for finding in summary.findings.values():
            if finding.shown_from and finding.shown_from > now:
                present.changes_at = min(present.changes_at, finding.shown_from)
    _give_first_plots(present)
    return present


def _give_first_plots(present: Room) -> None:
    """Those who have begun through the API, or before pages noted what they open, are shown at their start."""
    blank = {seat.attempt: seat for seat in present.seats if not seat.tile.step and isinstance(seat.step, Experiment)}
    for pk, attempt, seed, starts in Dataset.objects.filter(attempt__in=blank, number=0).values_list(
        "pk", "attempt", "seed", "starts"
    ):
        if start := starts.get(blank[attempt].step.key):
            blank[attempt].tile = Opened(dataset=pk, seed=seed, centers=list(map(tuple, start)))


def fingerprint(assignment: Assignment) -> str:
    """Changes with every move, start, pick and control. It is all that a poll with nothing new has to read."""
    work = Attempt.objects.filter(assignment=assignment.pk).aggregate(n=Count("pk"), moves=Sum("revision"))
    picks = Pick.objects.filter(attempt__assignment=assignment.pk).aggregate(n=Count("pk"), last=Max("pk"))
    return f"{work}{picks}.{assignment.paused:d}{assignment.hold_centroid:d}.{assignment.closed_steps}"
