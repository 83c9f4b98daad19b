"""The teacher says who is who."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.accounts.models import User
from lessons.classes import borrowed_names
from lessons.classes.claims import open_claims, unconfirmed
from lessons.classes.membership.moves import change_class_role, locked, log_class_role, take, vacate, verify
from lessons.classes.models import ClassRole, Classroom, Member, Status
from lessons.tables.identifiers import normalise_id


@transaction.atomic
def confirm(*, classroom: Classroom, member_ids: Collection[int]) -> int:
    """Admit those chosen, each into the row with their id if there is one. Returns how many were admitted."""
    classroom.lock()
    given_out = set()
    for claim in open_claims(classroom):
        member = claim.member
        if member.pk not in member_ids or claim.blocked or member.school_id in given_out:
            continue
        given_out.add(member.school_id)
        if claim.row and claim.row != member:
            take(member, claim.row)
        else:
            verify(member)
    return len(given_out)


@transaction.atomic
def turn_away(*, classroom: Classroom, member_id: int) -> None:
    classroom.lock()
    member = unconfirmed(classroom).filter(pk=member_id).first()
    if member is None:
        raise ValidationError(_("They are no longer waiting, so nothing was done."))
    vacate(member)
    member.status = Status.REMOVED
    member.save()


@transaction.atomic
def correct(*, member: Member, school_id: str, name: str, section: str) -> None:
    """Giving a student the id of a row that nobody has claimed puts them in that row."""
    member = locked(member)
    changes = {
        field: value for field, value in (("name", name), ("section", section)) if value != getattr(member, field)
    }
    is_new_id = normalise_id(school_id) != member.school_id
    if is_new_id and member.user and not member.verified:
        vacate(member)  # the id that they typed was not theirs
    member.set_id(school_id)
    holder = _holder_of_id(member) if is_new_id and member.status != Status.WAITING else None
    if holder is None:
        for field, value in changes.items():
            setattr(member, field, value)
        member.save()
    elif holder.user_id or holder.status == Status.REMOVED or member.on_roster:
        raise ValidationError(_("%(name)s already has this ID in this class.") % {"name": holder.name})
    elif member.status == Status.REMOVED:
        raise ValidationError(_("Reinstate this student first."))
    else:
        take(member, holder)


@transaction.atomic
def free_place(*, member: Member) -> None:
    """The wrong person took this place. They wait, with their work and no id, for their own."""
    member = locked(member)
    if member.on_roster and member.user and member.status == Status.ACTIVE:
        borrowed_names.take_away(member)
        vacate(member)
        member.freed_id = member.school_id
        member.set_id("")
        member.status, member.verified = Status.WAITING, False
        member.save()


@transaction.atomic
def remove(*, member: Member, by: User) -> None:
    member = locked(member)
    _refuse_own_place(member, by)
    member.status = Status.REMOVED
    member.save()
    if member.is_staff:
        log_class_role(member, by)


@transaction.atomic
def reinstate(*, member: Member, by: User) -> None:
    member = locked(member)
    if member.status == Status.REMOVED:
        is_in_doubt = not (member.on_roster or member.is_staff) and (_holder_of_id(member) or not member.school_id)
        member.status = Status.WAITING if is_in_doubt else Status.ACTIVE
        member.verified &= not is_in_doubt
        member.save()
        if member.is_staff:
            log_class_role(member, by)


@transaction.atomic
def set_class_role(*, member: Member, class_role: ClassRole, by: User) -> None:
    """For staff. A student becomes staff by a code, as that takes their own act."""
    member = locked(member)
    _refuse_own_place(member, by)
    if member.is_staff and member.status == Status.ACTIVE and (member.user or class_role != ClassRole.STUDENT):
        member.role_from_lms = False
        change_class_role(member, class_role, by)


@transaction.atomic
def leave_unconfirmed_place(*, member: Member) -> None:
    """Before someone is erased: a row of the roster whose id they only typed may be a classmate's."""
    member = locked(member)
    if not member.verified:
        vacate(member)


def _refuse_own_place(member: Member, by: User) -> None:
    """Also keeps the last teacher in the class, when two remove each other at once."""
    if member.user_id == by.pk or not Classroom.objects.managed_by(by).filter(pk=member.classroom_id).exists():
        raise ValidationError(_("You cannot remove yourself, or change your own role. Ask a co-teacher."))


def _holder_of_id(member: Member) -> Member | None:
    holders = member.classroom.members.holding_ids().filter(school_id=member.school_id).exclude(pk=member.pk)
    return holders.last() if member.class_role == ClassRole.STUDENT else None
