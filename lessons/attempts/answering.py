"""The one way in which answers are stored and judged."""

from datetime import datetime
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts.models import User
from lessons.attempts.loading import own_attempt
from lessons.attempts.models import Answer, Attempt
from lessons.attempts.progress import apply_answer, save_progress
from lessons.attempts.sittings import sitting_of
from lessons.classes.leading import closed_since
from lessons.exercises.items.kind import Verdict
from lessons.exercises.questions import Drawn, Question, Reply
from lessons.exercises.replies import read_item_reply, read_reply
from lessons.exercises.steps import Step

# A graded check saves each change, so it allows more.
MAX_TRIES, MAX_CHANGES = 100, 1000


def answer(
    *,
    attempt_id: int,
    user: User,
    step_key: str,
    question_key: str,
    reply: object,
    client_id: UUID | None = None,
    made_at: datetime | None = None,
    now: datetime | None = None,
) -> tuple[Attempt, Answer]:
    """An answer whose id is already known stores nothing, and returns as it was."""
    while True:
        attempt, received_at = own_attempt(attempt_id, user), now or timezone.now()
        if client_id and (known := attempt.answers.filter(client_id=client_id).first()):
            # It may have been stored only after the attempt was read.
            return own_attempt(attempt_id, user), known
        step = attempt.exercises.step(step_key)
        question = step.question(question_key) if step else None
        if not (step and question):
            raise Answer.DoesNotExist
        if attempt.assignment.is_lab_task:
            raise ValidationError(_("A report is handed in from its analysis in the lab."))
        closed_at = closed_since(attempt.assignment, step.key)
        if closed_at is not None and min(made_at or received_at, received_at).timestamp() >= closed_at:
            raise ValidationError(_("Your teacher has closed this question for now. Answer it when it opens again."))
        limit = MAX_CHANGES if attempt.assignment.is_graded else MAX_TRIES
        if attempt.answers.filter(question=step.id_of(question)).count() >= limit:
            raise ValidationError(_("This question has been answered %(limit)d times already.") % {"limit": limit})
        understood, verdict = _judge(attempt, step, question, reply)
        row = Answer(
            attempt=attempt,
            client_id=client_id,
            question=step.id_of(question),
            reply=understood,
            is_right=verdict.is_right,
            mistake=verdict.mistake,
            is_held=sitting_of(attempt, received_at).is_closed,
            made_at=made_at and min(made_at, received_at),
            received_at=received_at,
        )
        if not row.is_held:
            apply_answer(attempt, row)
        if save_progress(attempt, adding=[row]):
            return attempt, row


def _judge(attempt: Attempt, step: Step, question: Question, sent: object) -> tuple[Reply, Verdict]:
    if isinstance(question, Drawn):
        variant = attempt.drawn_items.get(question=step.id_of(question)).variant
        numbers = read_item_reply(question.item, variant, sent)
        # Where answers can change, this is how one is taken back. Elsewhere it would waste the try that counts.
        if not (numbers or attempt.assignment.is_graded):
            raise ValidationError(_("Choose at least one."))
        return numbers, question.item.judge(variant, numbers)
    own = attempt.own_work(step.key, question)
    reply = read_reply(question, sent, own)
    if not question.is_ready(own):
        raise ValidationError(
            _(
                "This asks about your results on this data. "
                "Do the task before it first, and again after taking new data."
            )
        )
    return reply, Verdict(question.judge(reply, own))
