"""The teacher's page of scores that have been sent, are waiting or have failed."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts.middleware import SignedInRequest
from lessons.classes.models import Assignment, in_roster_order
from lessons.lti.models import Score
from lessons.lti.scores import catch_up


def scores(request: SignedInRequest, pk: int) -> HttpResponse:
    managed = Assignment.objects.managed_by(request.user)
    sendable = Score.objects.sendable().filter(link__assignment=pk)
    if request.method == "POST":
        assignment = get_object_or_404(managed, pk=pk)
        if counts := request.POST.get("counts"):
            assignment.lms_links.update(on_time_only=counts == "on-time")
            messages.success(request, _("The LMS will have the new scores within a minute."))
        else:
            sendable.exclude(problem="").update(not_before=timezone.now())
            messages.success(request, _("They will be tried again within a minute."))
        return redirect(request.path)
    assignment = get_object_or_404(Assignment.objects.reviewed_by(request.user), pk=pk)
    classroom = assignment.classroom
    catch_up(scores=sendable)
    places = {member.pk: index for index, member in enumerate(in_roster_order(classroom.members.all()))}
    listed = sendable.select_related("member")
    rows = sorted(listed, key=lambda score: (not score.problem, not score.is_unsent, places.get(score.member_id, 0)))
    links = assignment.lms_links.select_related("course__platform").order_by("pk")
    context = {
        "assignment": assignment,
        "classroom": classroom,
        "can_manage": managed.filter(pk=pk).exists(),
        "links": [(link, [score for score in rows if score.link_id == link.pk]) for link in links],
        "failed": sum(bool(score.problem) for score in rows),
        "waiting": sum(score.is_unsent and not score.problem for score in rows),
        "on_time_only": any(link.on_time_only for link in links),
        "unknown": in_roster_order(classroom.members.students().filter(lms_scores=None)),
    }
    with timezone.override(classroom.zone):
        return render(request, "lti/scores.html", context)
