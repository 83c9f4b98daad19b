import time
import zlib

import msgspec

from lessons.attempts.models import Attempt
from lessons.exercises.folding import present_faults


def feedback_token(attempt: Attempt) -> str:
    """Changes whenever the goals or notes on the learner's page would, so that it asks for them only then."""
    step_work = {
        key: (b.revealed, b.close, b.updates, b.updates_in_a_row, b.press, b.runs, b.setting and b.setting.assigned_to)
        for key, b in attempt.details.step_work.items()
    }
    shown = (
        len(attempt.summary.goals),
        sum(answered.tries for answered in attempt.summary.answers.values()),
        {key: work for key, work in step_work.items() if any(work)},
        attempt.summary.dataset,
        [present_faults(attempt.summary, step, time.time()) for step in attempt.exercises.steps],
    )
    return f"{zlib.crc32(msgspec.json.encode(shown, order='deterministic')):x}"
