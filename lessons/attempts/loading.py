"""A student's own attempt, as every save and poll loads it."""

from lessons.accounts.models import User
from lessons.attempts.models import Attempt
from lessons.classes.models import Assignment
from lessons.compiled import Compiled, Placeholder

OWN_ATTEMPT = Compiled(lambda: Attempt.objects.owned_by(Placeholder("user")).filter(pk=Placeholder("pk")))
ASSIGNMENT = Compiled(lambda: Assignment.objects.filter(pk=Placeholder("pk")))


def own_attempt(pk: int, user: User) -> Attempt:
    """With its assignment."""
    attempt = OWN_ATTEMPT.first(pk=pk, user=user.pk)
    assignment = attempt and ASSIGNMENT.first(pk=attempt.assignment_id)
    if not (attempt and assignment):
        raise Attempt.DoesNotExist
    attempt.assignment = assignment
    return attempt
