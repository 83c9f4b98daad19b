"""A teacher's press means the places that their page showed. A member's row may have moved to another since."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from lessons.classes.models import Classroom, Member
from lessons.classes.models.member import ListedMember


def places_shown(members: Iterable[Member | ListedMember]) -> str:
    """For the form's hidden field `places`."""
    return json.dumps({member.pk: member.shown_id for member in members})


@contextmanager
def still_as_shown(request: HttpRequest, classroom: Classroom, member_ids: Collection[int]) -> Iterator[None]:
    """Raises ValidationError if one of these has moved. None can while the block runs."""
    try:
        shown = msgspec.json.decode(request.POST.get("places", "{}"), type=dict[int, str])
    except msgspec.DecodeError:
        shown = {}
    with transaction.atomic():
        classroom.lock()
        for member in classroom.members.filter(pk__in=member_ids).listed():
            if shown.get(member.pk, member.shown_id) != member.shown_id:
                raise ValidationError(
                    _("A student's ID or place has changed since that page was opened, so nothing was done.")
                )
        yield
