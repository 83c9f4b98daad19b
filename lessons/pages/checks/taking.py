"""A check, all on one page, so that a cut network keeps no item from its student."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts import sittings
from lessons.attempts.commenting import open_comment
from lessons.attempts.models import Attempt
from lessons.attempts.progress import feedback_token
from lessons.pages.questions import asked_in, prose_with_figures


def check_context(attempt: Attempt, *, shows_results: bool) -> dict[str, Any]:
    prose = prose_with_figures(attempt)
    questions = asked_in(attempt, attempt.exercises.steps, prose, shows_results=shows_results)
    return {
        "attempt": attempt,
        "title": prose["title"],
        "questions": [
            (
                asked,
                *(
                    prose.get(f"{asked.step.key}.{ending}", "")
                    for ending in ("name", "question", "setup", "conclusion")
                ),
            )
            for asked in questions
        ],
        "answered_count": sum(asked.is_answered for asked in questions),
        "late": [
            late.latest.pk
            for asked in questions
            if (late := asked.late) and late.latest and not late.latest.is_declined
        ],
        "sitting": sittings.sitting_of(attempt),
        "shows_results": shows_results,
        "comments": list(attempt.comments.select_related("author")),
    }


def check_page(request: SignedInRequest, attempt: Attempt) -> HttpResponse:
    """For its owner."""
    context = check_context(attempt, shows_results=sittings.shows_results(attempt)) | {"token": feedback_token(attempt)}
    if request.htmx:
        return render(request, "checks/feedback.html", context)
    context["opened"] = open_comment(attempt, request.GET.get("comment", ""))
    context["urls"] = {"answers": reverse("api:answers", args=[attempt.pk]), "feedback": attempt.get_absolute_url()}
    with timezone.override(attempt.assignment.classroom.zone):
        return render(request, "checks/page.html", context | {"is_own": True})


@require_POST
def hand_in(request: SignedInRequest, pk: int) -> HttpResponse:
    attempt = get_object_or_404(Attempt.objects.owned_by(request.user), pk=pk)
    sittings.hand_in(attempt=attempt)
    return redirect(attempt)
