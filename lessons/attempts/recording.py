"""The one way in which positions are stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts.models import User
from lessons.attempts.loading import own_attempt
from lessons.attempts.models import Attempt, Dataset, Position
from lessons.attempts.progress import apply_position, save_progress
from lessons.attempts.starting import draw_dataset, photo_dataset
from lessons.compiled import Compiled, Placeholder
from lessons.exercises.acting import Result, Submitted, carry_out
from lessons.exercises.moves import FRESH_STARTS, RUNS, Source
from lessons.exercises.steps import Experiment

MAX_POSITIONS = 20_000
MAX_TRAIL_POINTS = 1_500_000
MAX_DATASETS = 100
# A smaller difference between the clocks is more likely the network's delay, which varies by batch.
CLOCK_TOLERANCE = timedelta(seconds=3)

OWN_DATASET = Compiled(lambda: Dataset.objects.filter(attempt=Placeholder("attempt"), pk=Placeholder("pk")))
NUMBERED_DATASET = Compiled(
    lambda: Dataset.objects.filter(
        attempt=Placeholder("attempt"), data=Placeholder("data", models.CharField()), number=Placeholder("number")
    )
)
KNOWN_POSITION = Compiled(
    lambda: Position.objects.filter(attempt=Placeholder("attempt"), client_id=Placeholder("id", models.UUIDField()))
)


@dataclass
class BadPosition(Exception):
    position: UUID | str
    reason: str


def record(
    *,
    attempt_id: int,
    user: User,
    batch: Sequence[Submitted],
    sent_at: datetime | None = None,
    now: datetime | None = None,
) -> tuple[Attempt, list[Position]]:
    """Store a batch whole or not at all. A position that is already known stores nothing and returns as it was."""
    # SQLite has one writer at a time, so the work is done first and only the writes wait their turn.
    # If another tab saved in between, the work is done again on top of that.
    while True:
        attempt = own_attempt(attempt_id, user)
        stored = {position.client_id: position for position in _known(attempt, batch)}
        unknown: dict[UUID, Submitted] = {}
        for submitted in batch:
            if submitted.id not in stored:
                unknown.setdefault(submitted.id, submitted)
        fresh = _work_out(attempt, list(unknown.values()), sent_at, now or timezone.now())
        if not fresh or save_progress(attempt, adding=fresh):
            stored |= {position.client_id: position for position in fresh}
            return attempt, [stored[submitted.id] for submitted in batch]


def _known(attempt: Attempt, batch: Sequence[Submitted]) -> list[Position]:
    """Most batches are of one, and only a query of a fixed shape can be compiled."""
    if len(batch) == 1:
        return list(filter(None, [KNOWN_POSITION.first(attempt=attempt.pk, id=batch[0].id)]))
    return list(attempt.positions.filter(client_id__in=[submitted.id for submitted in batch]))


def _work_out(attempt: Attempt, batch: list[Submitted], sent_at: datetime | None, now: datetime) -> list[Position]:
    # For programs. The lesson page sends no `sent_at`: its times are by the server's clock already (session.js).
    skew = now - sent_at if sent_at and abs(now - sent_at) > CLOCK_TOLERANCE else timedelta()
    datasets = {pk: OWN_DATASET.first(attempt=attempt.pk, pk=pk) for pk in {s.dataset for s in batch}}
    # All are checked before any is carried out, since "new data" writes its dataset at once.
    checked = [_check(attempt, s, datasets[s.dataset], attempt.position_count + n) for n, s in enumerate(batch)]
    positions = []
    for submitted, (step, dataset) in zip(batch, checked, strict=True):
        position = _outcome(attempt, step, dataset, submitted)
        position.made_at, position.received_at = min(submitted.made_at + skew, now), now
        apply_position(attempt, step, position)
        positions.append(position)
    return positions


def _check(attempt: Attempt, submitted: Submitted, dataset: Dataset | None, count: int) -> tuple[Experiment, Dataset]:
    step = attempt.exercises.experiment(submitted.step)
    if step is None:
        reason = _("step: This lesson has no such step, or it takes no moves.")
    elif dataset is None or dataset.data != step.data:
        reason = _("dataset: This dataset does not belong to this step of this attempt.")
    elif refusal := step.refusal(submitted):
        reason = refusal
    elif count >= MAX_POSITIONS:
        reason = _("This attempt has reached its limit of %(limit)d positions.") % {"limit": MAX_POSITIONS}
    elif attempt.details.trail_points >= MAX_TRAIL_POINTS:
        reason = _("This attempt has reached its limit of %(limit)d points in trails.") % {"limit": MAX_TRAIL_POINTS}
    elif _next_number(attempt, dataset, submitted.source) >= MAX_DATASETS:
        reason = _("This step has reached its limit of %(limit)d datasets.") % {"limit": MAX_DATASETS}
    else:
        return step, dataset
    raise BadPosition(submitted.id, reason)


def _next_number(attempt: Attempt, dataset: Dataset, source: Source) -> int:
    """Of the dataset that a button leads to."""
    if source == Source.OWN_PHOTO:
        return attempt.datasets.filter(data=dataset.data).count()
    return dataset.number + 1 if source == Source.NEW_DATA else 0


def _outcome(attempt: Attempt, step: Experiment, dataset: Dataset, submitted: Submitted) -> Position:
    """The position that a move or a button leads to."""
    if attempt.assignment.hold_centroid and (submitted.source == Source.CENTROID or submitted.source in RUNS):
        centers = attempt.work(step, dataset).centers if submitted.source == Source.CHOOSE_K else submitted.centers
        submitted = replace(submitted, source=Source.HELD, centers=centers)
    if (source := submitted.source) in FRESH_STARTS:
        if source == Source.OWN_PHOTO:
            dataset = _of_photo(attempt, step, dataset, submitted)
        elif source != Source.RESET:
            dataset = _numbered(attempt, step.data, _next_number(attempt, dataset, source))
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
    while not (dataset := NUMBERED_DATASET.first(attempt=attempt.pk, data=data, number=number)):
        # Another tab may be drawing the very same one.
        Dataset.objects.bulk_create([draw_dataset(attempt, data, number)], ignore_conflicts=True)
    return dataset


def _of_photo(attempt: Attempt, step: Experiment, before: Dataset, submitted: Submitted) -> Dataset:
    """It is known by its position's id, as the work may be done twice, and another tab may take its number."""
    seed = submitted.id.int % 2**31
    own = attempt.datasets.filter(data=step.data, number__gt=0, seed=seed)
    while not own.exists():
        number = _next_number(attempt, before, submitted.source)
        Dataset.objects.bulk_create(
            [photo_dataset(attempt, step, number, seed, submitted.colours)], ignore_conflicts=True
        )
    return own.earliest("number")
