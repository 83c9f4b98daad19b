"""Staff's view of who has taken a check, and a teacher's say over it."""

import re
from collections import Counter

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts import sittings
from lessons.attempts.models import Answer, Attempt
from lessons.classes.models import Assignment
from lessons.classes.models.assignment import MINUTES
from lessons.content.models import exercises_of
from lessons.pages.classes.access import chosen_section, managed_assignment, staff_page
from lessons.posting.refusing import refuse
from lessons.reports.standings import standings

_IDS = re.compile(r"[0-9]{1,18}")  # one button can name several answers


def check_progress(request: SignedInRequest, assignment: Assignment) -> HttpResponse:
    students, all_sittings = standings(assignment, chosen_section(request)), sittings.sittings_of(assignment)
    overrides, held = dict(assignment.overrides.values_list("member", "score")), _with_late_answers(assignment)
    rows = [
        (
            student,
            all_sittings.get(student.attempt or 0),
            f"{len(student.summary.answers)} / {len(exercises_of(student.version).tasks)}"
            if student.summary and student.version
            else "",
            overrides.get(student.member),
            student.attempt in held,
        )
        for student in students
    ]
    states = Counter(sitting and sitting.is_closed for _student, sitting, *_rest in rows)
    context = {
        "assignment": assignment,
        "rows": rows,
        "closed_count": states[True],
        "open_count": states[False],
        "not_started_count": states[None],
        "late_count": sum(row[-1] for row in rows),
    }
    return staff_page(request, assignment.classroom, "checks/progress.html", context)


def _with_late_answers(assignment: Assignment) -> set[int]:
    """The attempts in which a held answer is the last one made to its question, and awaits a decision."""
    held = Answer.objects.filter(attempt__assignment=assignment, is_held=True).values("attempt")
    last = {(each.attempt_id, each.question): each for each in Answer.objects.filter(attempt__in=held).in_order_made()}
    return {answer.attempt_id for answer in last.values() if answer.is_held and not answer.is_declined}


@require_POST
def release(request: SignedInRequest, pk: int) -> HttpResponse:
    """The button says what it sets, so a second press cannot undo it."""
    sittings.set_released(assignment=managed_assignment(request, pk), released=request.POST.get("released") == "yes")
    return redirect(reverse("grid", args=[pk], query=request.GET))


class ReopenForm(forms.Form):
    minutes = forms.IntegerField(validators=MINUTES)


@require_POST
def change_sitting(request: SignedInRequest, pk: int) -> HttpResponse:
    managed = Attempt.objects.filter(assignment__in=Assignment.objects.managed_by(request.user))
    attempt, back = get_object_or_404(managed, pk=pk), reverse("replay", args=[pk], query=request.GET)
    accepted, declined = (
        [int(pk) for pk in _IDS.findall(request.POST.get(name, ""))] for name in ("accept", "decline")
    )
    if accepted or declined:
        sittings.decide_on_late(attempt=attempt, answers=accepted or declined, accept=bool(accepted))
        messages.success(
            request, _("Accepted. The score includes it.") if accepted else _("Declined. The score is unchanged.")
        )
    elif (form := ReopenForm(request.POST)).is_valid():
        if sittings.reopen(attempt=attempt, minutes=form.cleaned_data["minutes"], may_shorten="change" in request.POST):
            messages.success(request, _("The check is open for this student until the time shown below."))
        else:
            messages.warning(request, _("It had been reopened elsewhere for longer, so nothing was changed."))
    else:
        return refuse(request, str(_("Give a number of minutes from 1 to 600.")), back)
    return redirect(back)
