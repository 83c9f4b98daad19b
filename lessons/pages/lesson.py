"""The page on which a student takes a lesson."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.models import Attempt
from lessons.attempts.progress import feedback_token
from lessons.attempts.resuming import StepState, note_opened
from lessons.attempts.serializers import ExperimentWithHistorySerializer, step_json
from lessons.clustering.sample import MOST_K
from lessons.content.prose import Passages
from lessons.exercises.goals import Goal
from lessons.exercises.goals.kind import GoalKind
from lessons.exercises.questions import Question
from lessons.exercises.steps import Experiment, Step
from lessons.pages.charts import ByK, runs_by_start
from lessons.pages.checks.taking import check_page
from lessons.pages.lab.tasks import task_page
from lessons.pages.pictures import photo_of
from lessons.pages.plot_words import worded_table, worded_units
from lessons.pages.privacy import after_the_notice
from lessons.pages.questions import Asked, asked_in, prose_with_figures
from lessons.reports.outline import outline


@dataclass(frozen=True)
class Task:
    key: str
    is_done: bool
    goal: Goal | None = None
    label: str = ""
    instruction: str = ""
    asked: Asked | None = None


@after_the_notice
def lesson(request: SignedInRequest, pk: int, key: str | None = None) -> HttpResponse:
    attempts = Attempt.objects.owned_by(request.user).select_related("assignment__classroom", "member")
    attempt = get_object_or_404(attempts, pk=pk)
    step = attempt.exercises.step(key) if key else attempt.current_step
    if step is None:
        raise Http404
    if attempt.exercises.check:
        return check_page(request, attempt)
    if attempt.assignment.is_lab_task:
        return task_page(request, attempt)
    prose = prose_with_figures(attempt)
    steps, summary = outline(attempt.exercises, prose, attempt.summary), attempt.summary
    index, tasks = attempt.exercises.steps.index(step), _tasks(attempt, step, prose)
    context = {
        "attempt": attempt,
        "step": step,
        "kind_template": f"steps/{step.kind}.html",
        "text": {ending: prose.get(f"{step.key}.{ending}", "") for ending in step.passages()},
        "steps": steps,
        "here": steps[index],
        "following": steps[index + 1] if index + 1 < len(steps) else None,
        "tasks": tasks,
        "present": next((task for task in tasks if not task.is_done), None),
        "is_concluded": step.is_concluded(summary.goals, summary.answers),
        "token": feedback_token(attempt),
        **(_experiment(StepState(attempt, step), prose) if isinstance(step, Experiment) else {}),
    }
    if request.htmx:
        return render(request, "lesson/feedback.html", context)
    note_opened(attempt, step)
    return render(request, "lesson/page.html", context | {"title": prose["title"], **_for_scripts(attempt, step)})


def _tasks(attempt: Attempt, step: Step, prose: Passages) -> list[Task]:
    asked = {each.id: each for each in asked_in(attempt, [step], prose)}

    def task(part: Goal | Question) -> Task:
        id = step.id_of(part)
        if isinstance(part, GoalKind):
            return Task(part.key, attempt.summary.has_done(id), part, prose[f"{id}.label"], prose[f"{id}.task"])
        return Task(part.key, attempt.summary.has_done(id), asked=asked[id])

    return list(map(task, step.tasks))


def _experiment(state: StepState, prose: Passages) -> dict[str, Any]:
    best, k, step = state.work.by_k, len(state.centers), state.step
    sharing = (other for other in state.attempt.exercises.experiments if other.data == step.data and other != step)
    return {
        "state": state,
        "units": worded_units(step, prose),
        "table": worded_table(state.attempt.exercises, step, prose),
        "photo": photo_of(state.attempt.exercises, step),
        "clusters": range(step.ks[-1]),
        "sharing": [prose[f"{other.key}.name"] for other in sharing],
        "runs": runs_by_start(state.work.runs),
        "elbow": ByK({run.k: run.error for run in best}, MOST_K, k),
        "silhouettes": ByK({run.k: run.silhouette for run in best if run.silhouette is not None}, MOST_K, k, top=1),
    }


def _for_scripts(attempt: Attempt, step: Step) -> dict[str, Any]:
    own_url = reverse("lesson-step", args=[attempt.pk, step.key])
    return {
        "return_to": own_url,
        "step_json": step_json(attempt, step, ExperimentWithHistorySerializer),
        "urls": {
            "positions": reverse("api:positions", args=[attempt.pk]),
            "answers": reverse("api:answers", args=[attempt.pk]),
            "step": reverse("api:step", args=[attempt.pk, step.key]),
            "news": reverse("api:news", args=[attempt.pk]),
            "feedback": own_url,
        },
    }
