"""The state that a move or a button leads to."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

import numpy as np
from msgspec.structs import replace

from lessons.attempts.models import Attempt, Dataset, Position
from lessons.attempts.starting import draw_dataset
from lessons.clustering.sample import Point
from lessons.exercises import acting
from lessons.exercises.moves import FRESH_STARTS, RUNS, Setting, Source
from lessons.exercises.steps import Step
from lessons.exercises.tools import Tool

MAX_TRAIL = 100


@dataclass(frozen=True, slots=True)
class Submitted:
    """A position as the browser reports it: never with an error, a goal or a score."""

    id: UUID
    step: str
    dataset: int
    source: Source
    centers: list[Point]
    made_at: datetime
    trail: list[list[Point]] = field(default_factory=list)
    setting: Setting = acting.PLAIN


def outcome(attempt: Attempt, step: Step, dataset: Dataset, submitted: Submitted) -> Position:
    source, centers, trail, pressed_from = submitted.source, submitted.centers, submitted.trail, None
    setting = dataset.setting(step, submitted.setting.unit, submitted.setting.outlier)

    if attempt.assignment.hold_centroid and (source == Source.CENTROID or source in RUNS):
        if source == Source.CHOOSE_K:
            centers = attempt.work(step, dataset).centers
        source = Source.HELD
    if source == Source.CENTROID:
        pressed_from, centers = centers, acting.updated(setting.applied_to(dataset.sample), centers, setting)
        setting = replace(setting, assigned_to=pressed_from if Tool.PHASES in step.tools else None)
    elif source in RUNS:
        random = np.random.default_rng(submitted.id.int)
        *trajectory, end = acting.run(source, setting.applied_to(dataset.sample), centers, setting, random)
        pressed_from, centers, trail = centers, end, trajectory[:MAX_TRAIL]
    elif source in FRESH_STARTS:
        if source != Source.RESET:
            dataset = _numbered(attempt, step.data, dataset.number + 1 if source == Source.NEW_DATA else 0)
        centers, setting = dataset.start(step), dataset.setting(step)
    elif source in (Source.BACK, Source.CLEAR, Source.HELD):
        setting = replace(setting, assigned_to=submitted.setting.assigned_to)

    return Position(
        attempt=attempt,
        number=attempt.position_count + 1,
        client_id=submitted.id,
        step=step.key,
        dataset=dataset,
        source=source,
        centers=centers,
        setting=setting,
        pressed_from=pressed_from,
        error=acting.error_of(setting.applied_to(dataset.sample), centers, setting),
        trail=trail,
    )


def _numbered(attempt: Attempt, data: str, number: int) -> Dataset:
    numbered = attempt.datasets.filter(data=data, number=number)
    if not numbered.exists():
        # Another tab may be drawing the very same one.
        Dataset.objects.bulk_create([draw_dataset(attempt, data, number)], ignore_conflicts=True)
    return numbered.get()
