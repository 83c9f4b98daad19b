"""The gradebook, and overriding a score in it."""

from html import escape

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from lessons.accounts.middleware import SignedInRequest
from lessons.classes.managing import set_override
from lessons.classes.models import Classroom, Member
from lessons.pages.classes.access import chosen_section, managed_assignment, reviewed_class, staff_page
from lessons.pages.forms import posted
from lessons.pages.templatetags.figures import percent
from lessons.pages.url_pattern import UrlPattern
from lessons.reports.grade_files import out_of_100
from lessons.reports.gradebook import Grade, gradebook


def grades(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = reviewed_class(request, pk)
    members = list(classroom.members.students().in_section(chosen_section(request)))
    book = gradebook(classroom, members)
    can_manage = Classroom.objects.managed_by(request.user).filter(pk=pk).exists()
    urls = {
        assignment.pk: UrlPattern("override", assignment.pk, section=chosen_section(request))
        for assignment in book.assignments
    }
    overridden = escape(str(_("Set by a teacher")))

    # Built in Python: a template loop over 300 students by 10 cells takes a tenth of a second.
    def cells(member: Member, grade: Grade) -> str:
        final = percent(grade.final) or "–"
        if can_manage:
            final = f'<a href="{urls[grade.assignment.pk](member.pk)}">{final}</a>'
        if grade.override:
            final = f'<span class="tag" title="{escape(grade.override.reason)}">{overridden}</span> {final}'
        tone = "late" if grade.is_late else "muted"
        return f'<td class="figure">{final}</td><td class="figure {tone}">{percent(grade.on_time)}</td>'

    rows: list[tuple[Member, SafeString]] = [
        (member, mark_safe("".join(cells(member, grade) for grade in row))) for member, row in book.rows
    ]
    context = {
        "assignments": book.assignments,
        "rows": rows,
        "unverified_count": sum(member.user_id is not None and not member.verified for member in members),
    }
    return staff_page(request, classroom, "classes/grades.html", context)


class OverrideForm(forms.Form):
    score = forms.FloatField(label=_("Score, from 0 to 100"), min_value=0, max_value=100)
    reason = forms.CharField(
        label=_("Reason"),
        max_length=300,
        help_text=_("Staff see it here and in exports. The student sees it only in a download of their records."),
    )


def override(request: SignedInRequest, pk: int, member_pk: int) -> HttpResponse:
    assignment = managed_assignment(request, pk)
    classroom = assignment.classroom
    member = get_object_or_404(classroom.members.students(), pk=member_pk)
    back = reverse("grades", args=[classroom.pk], query=request.GET)
    if "withdraw" in request.POST:
        assignment.overrides.filter(member=member).delete()
        messages.success(request, _("The earned score counts again."))
        return redirect(back)

    ((_member, row),) = gradebook(classroom, [member]).rows
    grade = next(grade for grade in row if grade.assignment == assignment)
    initial = {"score": out_of_100(grade.final), "reason": grade.override and grade.override.reason}
    form = OverrideForm(posted(request), initial=initial)
    if form.is_valid():
        score, reason = form.cleaned_data["score"] / 100, form.cleaned_data["reason"]
        set_override(assignment=assignment, member=member, score=score, reason=reason, by=request.user)
        messages.success(request, _("The score has been set."))
        return redirect(back)
    context = {"member": member, "grade": grade, "form": form, "attempt": member.attempts.filter(assignment=pk).first()}
    return staff_page(request, classroom, "classes/override.html", context)
