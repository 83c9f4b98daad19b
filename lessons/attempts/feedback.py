import time
import zlib

import msgspec

from lessons.attempts.diagnosing import present_faults
from lessons.attempts.models import Attempt


def feedback_token(attempt: Attempt) -> str:
    """Changes whenever the goals or notes on the learner's page would, so that it asks for them only then."""
    boards = {
        key: (b.revealed, b.close, b.updates, b.updates_in_a_row, b.press, b.runs, b.setting and b.setting.assigned_to)
        for key, b in attempt.workings.boards.items()
    }
    shown = (
        len(attempt.summary.goals),
        sum(answered.tries for answered in attempt.summary.answers.values()),
        {key: state for key, state in boards.items() if any(state)},
        attempt.summary.dataset,
        [present_faults(attempt.summary, step, time.time()) for step in attempt.exercises.steps],
    )
    return f"{zlib.crc32(msgspec.json.encode(shown, order='deterministic')):x}"
