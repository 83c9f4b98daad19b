"""Editing the rubric of a written question."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts import marking
from lessons.attempts.models import Criterion
from lessons.pages.checks.marking import question_to_mark
from lessons.pages.classes.access import managed_assignment, staff_page
from lessons.posting.refusing import refuse

MOST_CRITERIA = 9  # one for each digit key
SUGGESTED = [_("The idea is right"), _("It gives a reason or an example")]


class CriterionForm(forms.Form):
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    text = forms.CharField(label=_("Criterion"), max_length=200, required=False)
    points = forms.IntegerField(label=_("Points"), min_value=1, max_value=100, initial=1)


RubricForms = forms.formset_factory(CriterionForm, extra=3, max_num=MOST_CRITERIA, validate_max=True)


def rubric(request: SignedInRequest, pk: int, step: str, key: str) -> HttpResponse:
    assignment = managed_assignment(request, pk)
    question = question_to_mark(assignment, step, key)
    stored = list(assignment.criteria.filter(question=question.id).values("id", "text", "points"))
    rows = RubricForms(request.POST) if request.method == "POST" else None
    if rows is not None and rows.is_valid():
        typed = [row for row in rows.cleaned_data if row.get("text") or row.get("id")]
        kept = [Criterion(pk=row["id"], text=row["text"], points=row["points"]) for row in typed if row["text"]]
        if {row["id"] for row in typed} - {None} != {row["id"] for row in stored}:
            return refuse(
                request, str(_("Someone else has changed this rubric. Look it over, then try again.")), request.path
            )
        if not kept:
            return refuse(request, str(_("A rubric needs at least one criterion.")), request.path)
        marking.change_rubric(assignment=assignment, question=question.id, criteria=kept)
        return redirect(reverse("queue", args=[pk, step, key], query=request.GET))
    rows = rows or RubricForms(initial=stored or [{"text": text} for text in SUGGESTED])
    context = {"assignment": assignment, "question": question, "rows": rows}
    return staff_page(request, assignment.classroom, "checks/rubric.html", context)
