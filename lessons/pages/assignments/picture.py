"""One picture of the class, and the students behind each of its diagnoses."""

import time

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.commenting import send_comment
from lessons.content.models import prose_of
from lessons.pages.classes.access import chosen_section, reviewed_assignment, staff_page
from lessons.pages.forms import CommentForm, posted
from lessons.reports.answers import spreads
from lessons.reports.findings import groups
from lessons.reports.picture import step_picture
from lessons.reports.standings import standings
from lessons.reports.versions import every_step, versions_in_use


def picture(request: SignedInRequest, pk: int) -> HttpResponse:
    assignment = reviewed_assignment(request, pk)
    students = standings(assignment, chosen_section(request))
    versions, found = versions_in_use(assignment, (s.version for s in students)), groups(students, time.time())
    steps = [
        (
            step_picture(step, versions, students, shared_data=assignment.shared_data),
            [group for group in found if group.step.key == step.key],
            spreads(step.key, versions, students),
        )
        for step in every_step(versions)
    ]
    context = {"assignment": assignment, "steps": steps, "started": any(student.attempt for student in students)}
    return staff_page(request, assignment.classroom, "assignments/picture.html", context)


def diagnosis(request: SignedInRequest, pk: int, step: str, rule: str) -> HttpResponse:
    assignment = reviewed_assignment(request, pk)
    found = groups(standings(assignment, chosen_section(request)), time.time())
    group = next((group for group in found if group.id == f"{step}/{rule}"), None)
    if group is None:
        raise Http404
    form = CommentForm(posted(request))
    if form.is_valid():
        moments = {student.attempt: finding.number for student, finding in group.cases if student.attempt}
        send_comment(author=request.user, text=form.cleaned_data["text"], moments=moments)
        messages.success(request, _("Comments sent: %(count)d.") % {"count": len(moments)})
        return redirect(request.get_full_path())
    step_name = prose_of(assignment.lesson.latest_version_id()).get(f"{step}.name", step)
    context = {"assignment": assignment, "group": group, "form": form, "step_name": step_name}
    return staff_page(request, assignment.classroom, "assignments/diagnosis.html", context)
