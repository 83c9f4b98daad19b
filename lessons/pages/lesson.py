"""The page on which a student takes a lesson."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.feedback import feedback_token
from lessons.attempts.models import Attempt
from lessons.attempts.resuming import StepState
from lessons.attempts.serializers import StepWithHistorySerializer
from lessons.attempts.starting import start_or_resume
from lessons.classes.models import Assignment
from lessons.clustering.sample import MOST_K
from lessons.content.models import prose_of
from lessons.content.prose import Passages
from lessons.exercises.tools import Tool
from lessons.pages.charts import ByK, runs_by_start
from lessons.pages.privacy import after_the_notice
from lessons.pages.questions import Asked
from lessons.pages.units import worded_units
from lessons.reports.outline import outline

# A paragraph of prose that holds only this is replaced by the learner's live numbers.
ERROR_TERMS = "<p>[[error-terms]]</p>"


@require_POST
def start(request: SignedInRequest, pk: int) -> HttpResponse:
    assignment = get_object_or_404(Assignment.objects.open_to(request.user), pk=pk)
    member = request.user.memberships.get(classroom=assignment.classroom_id)
    return redirect(start_or_resume(assignment=assignment, member=member))


@after_the_notice
def lesson(request: SignedInRequest, pk: int, key: str | None = None) -> HttpResponse:
    attempts = Attempt.objects.owned_by(request.user).select_related("assignment__classroom", "member")
    attempt = get_object_or_404(attempts, pk=pk)
    step = attempt.exercises.step(key) if key else attempt.current_step
    if step is None:
        raise Http404
    state, prose = StepState(attempt, step), prose_of(attempt.version_id)
    steps = outline(attempt.exercises, prose, attempt.summary)
    index = attempt.exercises.steps.index(step)
    context = {
        "attempt": attempt,
        "state": state,
        "steps": steps,
        "here": steps[index],
        "following": steps[index + 1] if index + 1 < len(steps) else None,
        "questions": [Asked(attempt, step, question, prose) for question in step.questions],
        "token": feedback_token(attempt),
        **_charts(state),
    }
    if request.htmx:
        return render(request, "lesson/feedback.html", context)
    return render(request, "lesson/page.html", context | _whole_page(state, prose))


def _charts(state: StepState) -> dict[str, Any]:
    best, k = state.work.by_k, len(state.centers)
    return {
        "runs": runs_by_start(state.work.runs),
        "elbow": ByK({run.k: run.error for run in best}, MOST_K, k),
        "silhouettes": ByK({run.k: run.silhouette for run in best if run.silhouette is not None}, MOST_K, k, top=1),
    }


def _whole_page(state: StepState, prose: Passages) -> dict[str, Any]:
    attempt, prefix = state.attempt, f"{state.key}."
    text = {name.removeprefix(prefix): passage for name, passage in prose.items() if name.startswith(prefix)}
    text["more"] = mark_safe(text.get("more", "").replace(ERROR_TERMS, render_to_string("lesson/error_terms.html")))
    own_url = reverse("lesson-step", args=[attempt.pk, state.key])
    return {
        "title": prose["title"],
        "summary": prose["summary"],
        "text": text,
        "units": worded_units(state.step, prose),
        "clusters": range(MOST_K if Tool.CHOOSE_K in state.step.tools else state.step.start.k),
        "return_to": own_url,
        "step_json": StepWithHistorySerializer(state).data,
        "urls": {
            "positions": reverse("api:positions", args=[attempt.pk]),
            "answers": reverse("api:answers", args=[attempt.pk]),
            "step": reverse("api:step", args=[attempt.pk, state.key]),
            "news": reverse("api:news", args=[attempt.pk]),
            "feedback": own_url,
        },
    }
