"""The position that a move or a button leads to."""

from dataclasses import replace

from lessons.attempts.models import Attempt, Dataset, Position
from lessons.attempts.starting import draw_dataset
from lessons.exercises.acting import Result, Submitted, carry_out
from lessons.exercises.moves import FRESH_STARTS, RUNS, Source
from lessons.exercises.steps import Step


def outcome(attempt: Attempt, step: Step, dataset: Dataset, submitted: Submitted) -> Position:
    if attempt.assignment.hold_centroid and (submitted.source == Source.CENTROID or submitted.source in RUNS):
        centers = attempt.work(step, dataset).centers if submitted.source == Source.CHOOSE_K else submitted.centers
        submitted = replace(submitted, source=Source.HELD, centers=centers)
    if (source := submitted.source) in FRESH_STARTS:
        if source != Source.RESET:
            dataset = _numbered(attempt, step.data, dataset.number + 1 if source == Source.NEW_DATA else 0)
        result = Result(dataset.start(step), dataset.setting(step), submitted.trail)
    else:
        result = carry_out(step, dataset.sample, submitted)
    return Position(
        attempt=attempt,
        number=attempt.position_count + 1,
        client_id=submitted.id,
        step=step.key,
        dataset=dataset,
        source=source,
        error=result.error_on(dataset.sample),
        **result._asdict(),
    )


def _numbered(attempt: Attempt, data: str, number: int) -> Dataset:
    numbered = attempt.datasets.filter(data=data, number=number)
    if not numbered.exists():
        # Another tab may be drawing the very same one.
        Dataset.objects.bulk_create([draw_dataset(attempt, data, number)], ignore_conflicts=True)
    return numbered.get()
