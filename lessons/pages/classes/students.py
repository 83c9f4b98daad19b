"""The list of a class's students, and confirming those who came by the class code."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.accounts.throttle import locked_among
from lessons.classes import membership
from lessons.classes.claims import open_claims
from lessons.classes.models import ClassRole, Status, in_roster_order
from lessons.classes.models.member import ListedMember
from lessons.pages.classes.access import chosen_section, managed_class, reviewed_class, staff_page
from lessons.pages.classes.places_shown import places_shown, still_as_shown
from lessons.pages.forms import posted_ids
from lessons.privacy.erasing import erase_places


def students(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = reviewed_class(request, pk)
    members = classroom.members.filter(class_role=ClassRole.STUDENT).in_section(chosen_section(request)).listed()
    active = [member for member in members if member.status == Status.ACTIVE]
    absent = [member for member in active if member.username is None]
    locked = locked_among(member.username for member in active if member.username)

    def state(member: ListedMember) -> str:
        if member.username is None:
            return "absent"
        if member.username in locked:
            return "locked"
        if member.guest:
            return "guest"
        return "simulated" if member.simulated else "arrived" if member.verified else "unverified"

    claims = open_claims(classroom)
    shown = absent if request.GET.get("show") == "absent" else active
    context = {
        "rows": [(m, state(m)) for m in shown],
        "count": len(active),
        "absent_count": len(absent),
        "removed": [member for member in members if member.status == Status.REMOVED],
        "renamed": {event.subject for event in classroom.events.unnoticed_renamings()},
        "claims": claims,
        "places": places_shown(claim.member for claim in claims),
    }
    return staff_page(request, classroom, "classes/students.html", context)


@require_POST
def confirm(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = managed_class(request, pk)
    turned_away, chosen = posted_ids(request, "turn_away")[:1], set(posted_ids(request, "member"))
    try:
        with still_as_shown(request, classroom, turned_away or chosen):
            for member_id in turned_away:
                membership.turn_away(classroom=classroom, member_id=member_id)
                messages.success(
                    request, _("They have been turned away. You can reinstate them at the foot of this page.")
                )
                return redirect("students", pk)
            count = membership.confirm(classroom=classroom, member_ids=chosen)
    except ValidationError as error:
        # Not `refuse`, which would put the old ticks back.
        messages.error(request, error.messages[0])
        return redirect("students", pk)
    messages.success(request, _("Confirmed: %(count)d.") % {"count": count})
    if count < len(chosen):
        messages.warning(
            request, _("Some were not confirmed, as their ID is missing or belongs to someone else. Correct it first.")
        )
    return redirect("students", pk)


def delete_rows(request: SignedInRequest, pk: int) -> HttpResponse:
    """For a roster that was imported by mistake."""
    classroom = managed_class(request, pk)
    if request.method == "POST":
        count = erase_places(classroom=classroom, member_ids=posted_ids(request, "member"), by=request.user)
        messages.success(request, _("Rows deleted: %(count)d.") % {"count": count})
        return redirect("students", pk)
    places = classroom.members.filter(class_role=ClassRole.STUDENT, user=None).prefetch_related("overrides")
    return staff_page(request, classroom, "classes/delete_rows.html", {"places": in_roster_order(places)})
