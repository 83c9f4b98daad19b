"""The gradebook, its file for an LMS, and overriding a score in it."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _

from lessons.accounts.middleware import SignedInRequest
from lessons.classes.assigning import set_override
from lessons.classes.models import Assignment, Member, Override
from lessons.pages.classes.access import (
    can_manage,
    chosen_section,
    managed_assignment,
    reviewed_assignment,
    reviewed_class,
    staff_page,
)
from lessons.pages.classes.places_shown import places_shown, still_as_shown
from lessons.pages.forms import posted
from lessons.pages.fragments import Fragment
from lessons.pages.templatetags.navigation import address
from lessons.posting.refusing import refuse
from lessons.reports import grade_files
from lessons.reports.gradebook import Grade, gradebook

# Stands for a cell's own address. No text of a user's can look like it, as that is escaped.
LINK = mark_safe("<link>")


def grades(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = reviewed_class(request, pk)
    section, manages = chosen_section(request), can_manage(request, classroom)
    query = (("section", section),) if section else ()
    students = classroom.members.students().in_section(section)
    book, drawn = gradebook(classroom, students), Fragment("classes/grades.html#grade")

    def cell(member: Member, grade: Grade) -> str:
        html = drawn(
            final=grade.final,
            on_time=grade.on_time,
            is_pending=grade.is_pending,
            reason=grade.override.reason if grade.override else None,
            link=LINK if manages else None,
        )
        return html.replace(LINK, address("override", (grade.assignment.pk, member.pk), query))

    rows = [(member, mark_safe("".join(cell(member, each) for each in grades))) for member, grades in book.rows]
    context = {
        "assignments": book.assignments,
        "rows": rows,
        "can_manage": manages,
        "guests": set(students.guests().values_list("pk", flat=True)),
    }
    return staff_page(request, classroom, "classes/grades.html", context)


def lms_file(request: SignedInRequest, pk: int) -> HttpResponse:
    assignment = reviewed_assignment(request, pk)
    file = grade_files.lms_file(assignment, section=chosen_section(request))
    context = {
        "assignments": assignment.classroom.assignments.in_course_order(),
        "assignment": assignment,
        "file": file,
        "unverified": [m for m, _score in file.scores if m.user_id and not m.verified],
    }
    return staff_page(request, assignment.classroom, "classes/lms_file.html", context)


class OverrideForm(forms.Form):
    score = forms.FloatField(label=_("Score, from 0 to 100"), min_value=0, max_value=100)
    reason = forms.CharField(
        label=_("Reason"),
        max_length=300,
        help_text=_("Staff see it here and in exports. The student sees it only in a download of their records."),
    )
    # Which override the page showed, so that nobody replaces another teacher's unseen.
    shown = forms.CharField(required=False, widget=forms.HiddenInput)


def override(request: SignedInRequest, pk: int, member_pk: int) -> HttpResponse:
    assignment = managed_assignment(request, pk)
    classroom = assignment.classroom
    member = get_object_or_404(classroom.members.students(), pk=member_pk)
    back = reverse("grades", args=[classroom.pk], query=request.GET)
    form = OverrideForm(posted(request))
    if "withdraw" in request.POST or form.is_valid():
        try:
            with still_as_shown(request, classroom, [member.pk]):
                present = _stamp(assignment.overrides.filter(member=member).first())
                if not present or request.POST.get("shown", present) == present:
                    messages.success(request, _set_or_withdraw(request, assignment, member, form))
                    return redirect(back)
        except ValidationError as error:
            return refuse(request, error.messages[0], back)
        form = OverrideForm(None if "withdraw" in request.POST else request.POST.dict() | {"shown": present})
        messages.error(request, _("This score was changed elsewhere, as shown below. Press again to replace it."))
    ((_member, (grade,)),) = gradebook(classroom, [member], assignment).rows
    reason = grade.override and grade.override.reason
    form.initial = {"score": grade_files.scaled(grade.final), "reason": reason, "shown": _stamp(grade.override)}
    context = {
        "places": places_shown([member]),
        "member": member,
        "grade": grade,
        "form": form,
        "attempt": member.attempts.filter(assignment=pk).first(),
    }
    return staff_page(request, classroom, "classes/override.html", context)


def _stamp(override: Override | None) -> str:
    return override.set_at.isoformat() if override else ""


def _set_or_withdraw(request: SignedInRequest, assignment: Assignment, member: Member, form: OverrideForm) -> str:
    if "withdraw" in request.POST:
        assignment.overrides.filter(member=member).delete()
        return str(_("The earned score counts again."))
    score, reason = form.cleaned_data["score"] / 100, form.cleaned_data["reason"]
    set_override(assignment=assignment, member=member, score=score, reason=reason, by=request.user)
    return str(_("The score has been set."))
