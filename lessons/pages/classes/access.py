"""What the staff pages of a class have in common."""

from datetime import tzinfo
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts.middleware import SignedInRequest
from lessons.accounts.models import User
from lessons.classes.models import Assignment, Classroom
from lessons.posting.refusing import Refusal, refuse


def reviewed_class(request: SignedInRequest, pk: int) -> Classroom:
    return get_object_or_404(Classroom.objects.reviewed_by(request.user), pk=pk)


def managed_class(request: SignedInRequest, pk: int) -> Classroom:
    return get_object_or_404(Classroom.objects.managed_by(request.user), pk=pk)


def refuse_more_work(request: SignedInRequest, classroom: Classroom) -> Refusal:
    """For an archived class, in which it would all be late."""
    reason = _("This class has been archived. Bring it back under Settings before you give it more work.")
    return refuse(request, reason, reverse("class", args=[classroom.pk]))


def reviewed_assignment(request: SignedInRequest, pk: int) -> Assignment:
    return get_object_or_404(Assignment.objects.reviewed_by(request.user).select_related("classroom", "lesson"), pk=pk)


def managed_assignment(request: SignedInRequest, pk: int) -> Assignment:
    return get_object_or_404(Assignment.objects.managed_by(request.user).select_related("classroom", "lesson"), pk=pk)


def can_manage(request: SignedInRequest, classroom: Classroom) -> bool:
    return Classroom.objects.managed_by(request.user).filter(pk=classroom.pk).exists()


def zone_of(user: User) -> tzinfo | None:
    """For a page that belongs to no class: the zone of the class that they joined last."""
    member = user.memberships.select_related("classroom").order_by("pk").last()
    return member.classroom.zone if member else None


def chosen_section(request: HttpRequest) -> str:
    return request.GET.get("section", "").replace("\0", "")


def staff_page(request: SignedInRequest, classroom: Classroom, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render with the class's tabs and section filter, and with every time in the class's zone."""
    frame = {
        "classroom": classroom,
        "can_manage": context["can_manage"] if "can_manage" in context else can_manage(request, classroom),
        "section": chosen_section(request),
    }
    with timezone.override(classroom.zone):
        return render(request, template, frame | context)
