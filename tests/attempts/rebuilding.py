import msgspec
import pytest
from django.db import transaction

from lessons.attempts.models import Attempt
from lessons.attempts.progress import advance, count_answer, save_progress
from lessons.attempts.state import Summary, Workings


@transaction.atomic
def rebuild(attempt_id):
    """Work the progress out again from the positions and answers alone."""
    attempt = Attempt.objects.select_for_update().get(pk=attempt_id)
    attempt.position_count, attempt.summary, attempt.workings = 0, Summary(), Workings()
    steps = {step.key: step for step in attempt.exercises.steps}
    for position in attempt.positions.prefetch_related("dataset").order_by("number"):
        advance(attempt, steps[position.step], position)
    for answer in attempt.answers.order_by("pk"):
        count_answer(attempt, answer)
    save_progress(attempt)
    return attempt


def survives_rebuilding(attempt):
    """Whether a rebuild gives the stored progress, apart from the last digits, which vary with the processor."""
    return _progress(rebuild(attempt.pk)) == _roughly(_progress(attempt))


def _progress(attempt):
    return msgspec.to_builtins([attempt.position_count, attempt.summary, attempt.workings], order="deterministic")


def _roughly(value):
    match value:
        case dict():
            return {key: _roughly(item) for key, item in value.items()}
        case list() | tuple():
            return type(value)(map(_roughly, value))
        case float():
            # Not a relative tolerance, which would let a time be seconds out.
            return pytest.approx(value, rel=0, abs=1e-9)
    return value
