from dataclasses import dataclass
from datetime import datetime

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from lessons.accounts.middleware import SignedInRequest
from lessons.accounts.models import Event
from lessons.attempts.models import Attempt, Comment
from lessons.classes.deadlines import Deadlines
from lessons.classes.models import Assignment, ClassRole, Member, Status
from lessons.pages.privacy import after_the_notice


@dataclass
class Card:
    assignment: Assignment
    attempt: Attempt | None
    due: datetime | None
    unread: list[Comment]
    override: float | None


@after_the_notice
def home(request: SignedInRequest) -> HttpResponse:
    members = (
        request.user.memberships.filter(classroom__is_preview=False)
        .exclude(status=Status.REMOVED)
        .select_related("classroom")
        .order_by("-classroom__pk")
    )
    waiting = sum(member.status == Status.WAITING for member in members)
    if request.htmx:  # a student who waits to be confirmed asks whether anything has changed
        return HttpResponse(status=204) if request.GET.get("waiting") == str(waiting) else HttpResponseClientRefresh()
    # Archived classes go last.
    ordered = sorted(members, key=lambda member: member.classroom.archived_at is not None)
    context = {
        "teaching": [member for member in ordered if member.is_staff],
        "taking": [(member, _cards(member)) for member in ordered if not member.is_staff],
        "waiting": waiting,
        "is_co_teacher": not request.user.can_create_classes
        and any(m.class_role == ClassRole.TEACHER for m in ordered),
        "resets": request.user.events.recent().filter(action=Event.Action.RESET),
        "was_renamed": request.user.events.unnoticed_renamings().exists(),
        "time_zone": ordered[0].classroom.time_zone if ordered else "UTC",
    }
    return render(request, "home.html", context)


def _cards(member: Member) -> list[Card]:
    if member.status != Status.ACTIVE:
        return []
    attempts = {attempt.assignment_id: attempt for attempt in member.attempts.defer("details")}
    overrides = dict(member.overrides.values_list("assignment", "score"))
    unread = Comment.objects.filter(attempt__member=member, is_read=False).select_related("attempt")
    return [
        Card(
            assignment,
            attempts.get(assignment.pk),
            Deadlines(assignment).due(member.pk, member.section),
            [comment for comment in unread if comment.attempt.assignment_id == assignment.pk],
            overrides.get(assignment.pk),
        )
        for assignment in member.classroom.assignments.in_course_order().prefetch_related("extensions")
    ]
