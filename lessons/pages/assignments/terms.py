"""An assignment's dates and extensions."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.sittings import keep_closed
from lessons.classes.assigning import extend, give_extra_time
from lessons.classes.models import Assignment
from lessons.classes.models.assignment import MINUTES
from lessons.lab.tables import delete_unused
from lessons.pages.assignments.forms import AssignmentForm, MinuteField
from lessons.pages.classes.access import chosen_section, managed_assignment, staff_page
from lessons.pages.classes.places_shown import places_shown, still_as_shown
from lessons.pages.forms import posted_ids
from lessons.posting.refusing import refuse


class ExtensionForm(forms.Form):
    due_at = MinuteField(label=_("New due time"))
    sections = forms.MultipleChoiceField(label=_("Whole sections"), required=False, widget=forms.CheckboxSelectMultiple)
    members = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, data: QueryDict | None, assignment: Assignment) -> None:
        super().__init__(data, prefix="extension")
        self.assignment = assignment
        self.fields["members"].choices = assignment.classroom.members.students().values_list("pk", "name")  # type: ignore[attr-defined]
        self.fields["sections"].choices = [(s, s) for s in assignment.classroom.sections()]  # type: ignore[attr-defined]

    def clean_due_at(self) -> datetime:
        due_at: datetime = self.cleaned_data["due_at"]
        if self.assignment.due_at is None or due_at <= self.assignment.due_at:
            raise forms.ValidationError(_("An extension must be later than the assignment's due time."))
        return due_at

    def clean(self) -> dict[str, Any]:
        if not (self.cleaned_data.get("sections") or self.cleaned_data.get("members")):
            raise forms.ValidationError(_("Choose at least one student or section."))
        return self.cleaned_data


class ExtraTimeForm(forms.Form):
    minutes = forms.IntegerField(label=_("Extra minutes"), validators=MINUTES)
    members = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, data: QueryDict | None, assignment: Assignment) -> None:
        super().__init__(data, prefix="extra")
        self.assignment = assignment
        self.fields["members"].choices = assignment.classroom.members.students().values_list("pk", "name")  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        if not self.cleaned_data.get("members"):
            raise forms.ValidationError(_("Choose at least one student."))
        fixed = self.assignment.attempts.filter(member__in=self.cleaned_data["members"]).exclude(
            fixed_end=None, handed_in_at=None
        )
        if names := ", ".join(fixed.values_list("member__name", flat=True)):
            reason = _(
                "Extra time cannot reach %(names)s, whose check was handed in or reopened, or had closed when "
                "results were released. Give them minutes on the page of their answers."
            )
            raise forms.ValidationError(reason % {"names": names})
        return self.cleaned_data


def terms(request: SignedInRequest, pk: int) -> HttpResponse:
    assignment, action = managed_assignment(request, pk), request.POST.get("action")
    classroom = assignment.classroom
    if request.method == "POST":
        keep_closed(assignment=assignment)
    dates = AssignmentForm(request.POST if action == "save" else None, instance=managed_assignment(request, pk))
    extension = ExtensionForm(request.POST if action == "extend" else None, assignment)
    extra = ExtraTimeForm(request.POST if action == "extra-time" else None, assignment)
    with timezone.override(classroom.zone):
        if dates.is_valid():
            # Only these, or it would undo a release or a pause that came meanwhile.
            Assignment.objects.filter(pk=pk).update(**dates.cleaned_data)
            return _done(request, _("The details have been saved."))
        grants: list[tuple[forms.Form, Callable[..., None], Any]] = [
            (extension, extend, _("The extension has been granted.")),
            (extra, give_extra_time, _("The extra time has been given.")),
        ]
        for form, grant, message in grants:
            try:
                if form.is_valid():
                    with still_as_shown(request, classroom, form.cleaned_data["members"]):
                        grant(assignment=assignment, **form.cleaned_data)
                    return _done(request, message)
            except ValidationError as error:
                form.add_error(None, error)
    for name, granted in (("withdraw", assignment.extensions.all()), ("withdraw-extra", assignment.extra_times.all())):
        if withdrawn := posted_ids(request, name):
            granted.filter(pk__in=withdrawn).delete()
            return _done(request, _("It has been withdrawn."))
    if action == "unassign":
        if _unassign(assignment):
            return redirect("class", classroom.pk)
        return refuse(request, _("A student has started, so the lesson cannot be taken back."), request.get_full_path())
    students = assignment.students().in_section(chosen_section(request)).listed()
    context = {
        "assignment": assignment,
        "dates": dates,
        "extension": extension,
        "ticked": posted_ids(request, "extension-members"),
        "extra": extra,
        "ticked_for_extra": posted_ids(request, "extra-members"),
        "extra_times": assignment.extra_times.select_related("member"),
        "students": students,
        "places": places_shown(students),
        "extensions": assignment.extensions.select_related("member"),
        "has_work": _has_work(assignment),
    }
    return staff_page(request, classroom, "assignments/terms.html", context)


def _has_work(assignment: Assignment) -> bool:
    return assignment.attempts.by_students().exists() or assignment.overrides.exists()


@transaction.atomic
def _unassign(assignment: Assignment) -> bool:
    """Only while no student has started: nothing here may delete work."""
    Assignment.objects.select_for_update().get(pk=assignment.pk)
    if _has_work(assignment):
        return False
    assignment.delete()
    delete_unused()
    return True


def _done(request: SignedInRequest, message: Any) -> HttpResponse:
    messages.success(request, message)
    return redirect(request.get_full_path())
