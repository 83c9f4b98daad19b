"""An answer that comes as a plain form."""

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.answering import answer
from lessons.attempts.models import Attempt
from lessons.exercises.questions import Choice, Drawn, Prediction
from lessons.pages.forms import posted_ids
from lessons.posting.refusing import refuse


def fields_of(data: QueryDict) -> list[str]:
    """An item's form. Each set of options needs a name of its own."""
    return [value for name, values in data.lists() if name.startswith("reply") for value in values]


@require_POST
def reply(request: SignedInRequest, pk: int, key: str, question_key: str) -> HttpResponse:
    """Where the form goes if the page's script did not load. Otherwise the outbox sends it to the API."""
    attempt = get_object_or_404(Attempt.objects.owned_by(request.user), pk=pk)
    step = attempt.exercises.step(key)
    question = step.question(question_key) if step else None
    if not (step and question):
        raise Http404
    given: object = fields_of(request.POST) if isinstance(question, Prediction | Drawn) else request.POST.get("reply")
    if isinstance(question, Choice):
        given = next(iter(posted_ids(request, "reply")), None)
    try:
        answer(attempt_id=pk, user=request.user, step_key=key, question_key=question_key, reply=given)
    except ValidationError as error:
        return refuse(request, error.messages[0], reverse("lesson-step", args=[pk, key]))
    return redirect(reverse("lesson-step", args=[pk, key], fragment=f"prompt-{question_key}"))
