"""The list of a class's students, and confirming those who came by the class code."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.accounts.throttle import locked_among
from lessons.classes import confirming
from lessons.classes.models import Part, Status
from lessons.classes.models.classroom import SHOWN_ID
from lessons.pages.classes.access import chosen_section, managed_class, reviewed_class, staff_page
from lessons.pages.forms import posted_ids
from lessons.pages.url_pattern import UrlPattern


def students(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = reviewed_class(request, pk)
    listed = classroom.members.filter(part=Part.STUDENT).in_section(chosen_section(request))
    members = listed.annotate(roster_id=SHOWN_ID).values_list(
        "pk",
        "roster_id",
        "name",
        "section",
        "status",
        "verified",
        "user__username",
        "user__is_simulated",
        named=True,
    )
    active = [member for member in members if member.status == Status.ACTIVE]
    absent = [member for member in active if member.user__username is None]
    locked = locked_among(member.user__username for member in active if member.user__username)
    url = UrlPattern("member")

    def state(username: str | None, verified: bool, simulated: bool | None) -> str:
        if username is None:
            return "absent"
        if username in locked:
            return "locked"
        return "simulated" if simulated else "arrived" if verified else "unverified"

    shown = absent if request.GET.get("show") == "absent" else active
    context = {
        "rows": [(m, url(m.pk), state(m.user__username, m.verified, m.user__is_simulated)) for m in shown],
        "count": len(active),
        "absent_count": len(absent),
        "removed": [(member, url(member.pk)) for member in members if member.status == Status.REMOVED],
        "claims": confirming.open_claims(classroom),
    }
    return staff_page(request, classroom, "classes/students.html", context)


@require_POST
def confirm(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = managed_class(request, pk)
    for member_id in posted_ids(request, "turn_away"):
        confirming.turn_away(classroom=classroom, member_id=member_id)
        messages.success(request, _("They have been turned away. You can reinstate them at the foot of this page."))
        return redirect("students", pk)
    chosen = set(posted_ids(request, "member"))
    count = confirming.confirm(classroom=classroom, member_ids=chosen)
    messages.success(request, _("Confirmed: %(count)d.") % {"count": count})
    if count < len(chosen):
        messages.warning(request, _("Some were not confirmed, as their ID belongs to someone else. Correct it first."))
    return redirect("students", pk)
