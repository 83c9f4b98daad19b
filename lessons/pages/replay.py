"""One attempt, played back for its owner or the class's staff."""

import time
from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.commenting import open_comment
from lessons.attempts.models import Attempt
from lessons.content.models import prose_of
from lessons.content.prose import Passages
from lessons.exercises.moves import Source
from lessons.lab.tasks import reports_of
from lessons.pages.charts import RUN_NAMES
from lessons.pages.checks.taking import check_context, check_page
from lessons.pages.classes.access import chosen_section, staff_page
from lessons.pages.forms import PinnedCommentForm
from lessons.pages.pictures import photo_of
from lessons.pages.plot_words import worded_table, worded_units
from lessons.reports.answers import answers_given
from lessons.reports.findings import groups
from lessons.reports.outline import outline
from lessons.reports.replay import finding_marks, marks, recorded_positions
from lessons.reports.standings import standings

SOURCE_NAMES = {
    Source.DRAG: _("Dragged"),
    Source.TAP: _("Tapped"),
    Source.SLIDER: _("Used a slider"),
    Source.KEY: _("Used the keys"),
    Source.CENTROID: _("Pressed the centroid button"),
    Source.ASSIGN: _("Assigned the dots"),
    Source.BACK: _("Stepped back"),
    Source.RUN: _("Ran until it settled"),
    **RUN_NAMES,
    Source.CHOOSE_K: _("Chose k"),
    Source.UNIT: _("Changed the unit"),
    Source.OUTLIER: _("Moved the outlier"),
    Source.HELD: _("Pressed a button while it was held back"),
    Source.RESET: _("Went back to the start"),
    Source.CLEAR: _("Cleared the chart"),
    Source.NEW_DATA: _("Took new data"),
    Source.FIRST_DATA: _("Returned to the first data"),
    Source.OWN_PHOTO: _("Chose a photo of their own"),
}


def replay(request: SignedInRequest, pk: int) -> HttpResponse:
    attempts = Attempt.objects.visible_to(request.user).select_related("assignment__classroom", "member__user")
    return replay_page(request, get_object_or_404(attempts, pk=pk), PinnedCommentForm())


def replay_page(request: SignedInRequest, attempt: Attempt, form: PinnedCommentForm) -> HttpResponse:
    if attempt.exercises.check:
        return _check(request, attempt, form)
    exercises, prose = attempt.exercises, prose_of(attempt.version_id)
    steps = outline(exercises, prose, attempt.summary)
    positions = recorded_positions(attempt)
    is_own = attempt.member.user_id == request.user.pk
    moments = marks(positions, steps) + ([] if is_own else finding_marks(attempt, time.time()))
    moments.sort(key=lambda mark: mark.number)
    last_of_step = {position["step"]: position["number"] for position in positions}
    opened = open_comment(attempt, request.GET.get("comment", "")) if is_own else None
    at, comments = form.data.get("at") or request.GET.get("at", ""), list(attempt.comments.select_related("author"))
    context = {
        "attempt": attempt,
        "is_own": is_own,
        "override": attempt.member.overrides.filter(assignment=attempt.assignment_id).first(),
        "return_to": reverse("replay", args=[attempt.pk], query=request.GET),
        "answers": answers_given(attempt, prose),
        "comments": comments,
        "steps": [(step, last_of_step.get(step.key)) for step in steps],
        "moments": moments,
        "count": len(positions),
        "at": at if at.isdecimal() else len(positions),
        "recording": recording_of(attempt, positions, prose) | {"marks": [asdict(mark) for mark in moments]},
        "opened": opened,
        "reports": reports_of(attempt) if attempt.assignment.is_lab_task else [],
        "has_pictures": any(step.dimensions > 2 for step in exercises.experiments),
        "sources": SOURCE_NAMES,
    }
    if not is_own:
        picked = set(attempt.picks.filter(answer=None).values_list("step", flat=True))
        pickable = [(step, step.key in picked) for step in steps if step.key in last_of_step]
        context |= {"form": form, "pickable": pickable, **_neighbours(request, attempt)}
    return staff_page(request, attempt.assignment.classroom, "replay/page.html", context)


def recording_of(attempt: Attempt, positions: list[dict[str, Any]], prose: Passages) -> dict[str, Any]:
    """As static/js/replay/timeline.js plays it."""
    exercises = attempt.exercises
    datasets = attempt.datasets.filter(pk__in={position["dataset"] for position in positions})
    return {
        "positions": positions,
        "datasets": {
            pk: {"number": number, "points": points, "starts": starts, "digits": exercises.digits_of(data, groups)}
            for pk, data, number, points, groups, starts in datasets.values_list(
                "id", "data", "number", "points", "groups", "starts"
            )
        },
        "steps": {
            step.key: {
                "kind": step.kind,
                "photo": photo_of(exercises, step),
                "gap": step.gap,
                "reveals": step.has_one_answer,
                "units": worded_units(step, prose),
                "axes": (worded_table(exercises, step, prose) or {}).get("axes"),
            }
            for step in exercises.experiments
        },
        "marks": [],
    }


def _check(request: SignedInRequest, attempt: Attempt, form: PinnedCommentForm) -> HttpResponse:
    """It has no moves. Staff get its answers, and its owner their own page."""
    if attempt.member.user_id == request.user.pk and not attempt.member.is_staff:
        return check_page(request, attempt)
    context = check_context(attempt, shows_results=True) | {"form": form}
    return staff_page(request, attempt.assignment.classroom, "checks/page.html", context)


def _neighbours(request: SignedInRequest, attempt: Attempt) -> dict[str, Any]:
    """The students before and after this one: in the section, or among those with one diagnosis."""
    students = standings(attempt.assignment, chosen_section(request))
    group = next((g for g in groups(students, time.time()) if g.id == request.GET.get("diagnosis")), None)
    if group:
        order = [(student.attempt, finding.number) for student, finding in group.cases]
    else:
        order = [(student.attempt, 0) for student in students if student.positions]
    index = next((index for index, (pk, _at) in enumerate(order) if pk == attempt.pk), None)
    if index is None:
        return {}
    neighbours = {"previous": order[index - 1], "next": order[(index + 1) % len(order)]}
    return {"group": group, "place": index + 1, "of": len(order), **neighbours}
