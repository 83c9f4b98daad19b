"""How a person comes to hold a place in a class: by the class's code, or by the code on a slip."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts.invitations import AlreadyUsed
from lessons.accounts.models import Event, User
from lessons.classes.models import Classroom, Member, Status

MAX_MEMBERS = 6000


def find_classroom(code: str) -> Classroom | None:
    return Classroom.objects.filter(join_code=code, joining_open=True, archived_at=None).first()


def find_slip(code: str) -> Member | None:
    unclaimed = Member.objects.active().filter(user=None, classroom__archived_at=None)
    return unclaimed.filter(slip_code=code, slip_expires_at__gt=timezone.now()).first()


@transaction.atomic
def join_by_code(*, classroom: Classroom, user: User, school_id: str) -> Member:
    classroom.lock()
    if member := classroom.members.filter(user=user).first():
        refuse_if_removed(member)
        return member
    refuse_if_full(classroom)
    # Waiting, not an error, for an id that is taken: an error would tell a stranger who is in the class.
    must_wait = (
        classroom.members.filter(on_roster=True).exists() or classroom.members.filter(school_id=school_id).exists()
    )
    return Member.objects.create(
        classroom=classroom,
        user=user,
        school_id=school_id,
        name=user.name,
        status=Status.WAITING if must_wait else Status.ACTIVE,
    )


@transaction.atomic
def claim_slip(*, place: Member, user: User) -> Member:
    place.classroom.lock()
    if not Member.objects.active().filter(pk=place.pk, user=None, slip_code=place.slip_code).exists():
        raise AlreadyUsed
    if place.is_staff:
        Event.objects.create(action=Event.Action.ROLE_CHANGED, subject=user, detail=f"{place.part}: {place.classroom}")
    if member := place.classroom.members.filter(user=user).first():
        refuse_if_removed(member)
        if member.is_staff or (member.on_roster and member.verified) or (member.on_roster and place.is_staff):
            raise ValidationError(_("You already have a place in this class. This code is for someone else."))
        return take_over(member=member, place=place)
    place.user, place.verified, place.slip_code, place.slip_expires_at = user, True, None, None
    place.save()
    return place


def take_over(*, member: Member, place: Member) -> Member:
    """Make one student of a member and an unclaimed place. The member's row stays, as it holds the work."""
    if member.on_roster:
        vacate_roster_row(member)
    place.extensions.update(member=member)
    place.overrides.exclude(assignment__in=member.overrides.values("assignment")).update(member=member)
    for field in ("part", "school_id", "name", "section", "written_id", "canvas_id", "on_roster"):
        setattr(member, field, getattr(place, field))
    member.status, member.verified = Status.ACTIVE, True
    place.delete()
    member.save()
    return member


def vacate_roster_row(member: Member) -> None:
    """The member typed an id that is not theirs. Its row is put back for its owner, with a new slip."""
    member.on_roster = False
    member.save(update_fields=["on_roster"])
    row = Member(
        classroom=member.classroom,
        school_id=member.school_id,
        name=member.name,
        section=member.section,
        written_id=member.written_id,
        canvas_id=member.canvas_id,
        on_roster=True,
    )
    row.new_slip()
    row.save()


def refuse_if_removed(member: Member) -> None:
    if member.status == Status.REMOVED:
        raise ValidationError(_("You were removed from this class. Only the teacher can let you back in."))


def refuse_if_full(classroom: Classroom) -> None:
    if classroom.members.count() >= MAX_MEMBERS:
        raise ValidationError(_("This class is full. Ask your teacher."))
