"""People come into a class: by its code, as guests, with a slip or from an LMS."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.accounts.invitations import AlreadyUsed
from lessons.accounts.models import User, made_up_id
from lessons.classes.claims import is_same_name
from lessons.classes.membership.moves import (
    MAX_MEMBERS,
    change_class_role,
    is_id_in_use,
    locked,
    log_class_role,
    take,
    vacate,
    verify,
)
from lessons.classes.models import ClassRole, Classroom, Member, Status
from lessons.tables.identifiers import normalise_id


@transaction.atomic
def join_by_code(*, classroom: Classroom, user: User, school_id: str, is_vouched: bool = False) -> Member:
    """Someone who is still waiting may come again with another id. `is_vouched` says that the school gave the id."""
    classroom.lock()
    member = classroom.members.filter(user=user).first() or _newcomer(classroom, user)
    _refuse_if_removed(member)
    if member.status == Status.WAITING:
        member.set_id(school_id)
        # Waiting, not an error, for an id that is taken: an error would tell a stranger who is in the class.
        if not (classroom.members.filter(on_roster=True).exists() or is_id_in_use(member)):
            member.status = Status.ACTIVE
        member.save()
    if is_vouched:
        take_own_place(member=member, school_id=school_id)
    return member


@transaction.atomic
def take_own_place(*, member: Member, school_id: str) -> None:
    """The school's sign-in says that this is their id, but not that they belong here. So a roster must have it."""
    member = locked(member)
    roster = member.classroom.members.filter(on_roster=True)
    is_listed = roster.filter(school_id=school_id).exists() or not roster.exists()
    if is_listed and member.status != Status.REMOVED and not member.classroom.archived_at:
        _take_vouched_place(member, school_id)


@transaction.atomic
def join_as_guest(*, classroom: Classroom, user: User) -> None:
    """A guest types no id, so they can be taken for nobody on the roster."""
    classroom.lock()
    member = classroom.members.filter(user=user).first()
    if member is None:
        member = _newcomer(classroom, user)
        member.set_id(user.username if user.username.startswith("guest-") else made_up_id("guest"))
        member.status = Status.ACTIVE
        member.save()
    _refuse_if_removed(member)


@transaction.atomic
def drop_guest_ids(*, user: User) -> None:
    """They go by their account's ID from now on, and wait for the teacher if somebody else here has it."""
    for member in map(locked, user.memberships.filter(on_roster=False, school_id__startswith="guest-")):
        member.set_id(user.username)
        if member.status == Status.ACTIVE:
            member.verified = False
            member.status = Status.WAITING if is_id_in_use(member) else Status.ACTIVE
        member.save()


@transaction.atomic
def hand_over(*, member: Member, to: User) -> Member:
    """Gives a guest's place to their account. If that has a place in the class already, it returns that one."""
    member = locked(member)
    if own := member.classroom.members.filter(user=to).first():
        return own
    member.user = to
    member.save()
    return member


@transaction.atomic
def claim_slip(*, place: Member, user: User) -> Member:
    classroom = place.classroom
    classroom.lock()
    classroom.refuse_if_archived()
    fresh = classroom.members.active().filter(pk=place.pk, user=None, slip_code=place.slip_code).first()
    if fresh is None:
        raise AlreadyUsed
    member = classroom.members.filter(user=user).first()
    if member is None:
        member = fresh
        member.user, member.slip_code, member.slip_expires_at = user, None, None
        verify(member)
    else:
        # Someone whose typed id was turned away has never had a place, and the slip is the teacher's own word.
        if member.on_roster or member.verified:
            _refuse_if_removed(member)
        if member.is_staff or (member.on_roster and (member.verified or fresh.is_staff)):
            raise ValidationError(_("You already have a place in this class. This code is for someone else."))
        member.role_from_lms = False
        take(member, fresh)
    if member.is_staff:
        log_class_role(member)
    return member


@transaction.atomic
def arrive_from_lms(
    *, classroom: Classroom, user: User, class_role: ClassRole, school_id: str, is_vouched: bool
) -> Member:
    """The LMS says that they are in the course, so they wait only if they may be someone who is already here."""
    classroom.lock()
    # An LMS calls assistants and managers instructors too.
    if (
        class_role == ClassRole.TEACHER
        and classroom.members.staff().filter(class_role=class_role, user__isnull=False).exists()
    ):
        class_role = ClassRole.ASSISTANT
    member = classroom.members.filter(user=user).first()
    if member is None:
        member = _newcomer(classroom, user)
        member.set_id(school_id or user.username)
        removed = classroom.members.filter(status=Status.REMOVED).values_list("name", flat=True)
        if not (is_id_in_use(member) or any(is_same_name(name, user.name) for name in removed)):
            member.status = Status.ACTIVE
        member.role_from_lms = True
        member.save()
    _refuse_if_removed(member)
    # Staff who come as learners may only be looking at the course as a student would.
    may_change = member.role_from_lms or (class_role == ClassRole.TESTER and not member.on_roster)
    if member.class_role == ClassRole.STUDENT and class_role != ClassRole.STUDENT and may_change:
        change_class_role(member, class_role)
    if is_vouched:
        _take_vouched_place(member, school_id)
    return member


def _take_vouched_place(member: Member, school_id: str) -> None:
    if member.class_role != ClassRole.STUDENT or member.verified or normalise_id(school_id) in ("", member.freed_id):
        return
    others = member.classroom.members.filter(school_id=school_id).exclude(pk=member.pk)
    if holder := others.holding_ids().last():
        _refuse_if_removed(holder)
        # An id never opens another account's place. Its owner links that account with its password.
        if holder.user_id is None:
            take(member, holder)
    elif not others.filter(status=Status.REMOVED).exists():
        if member.school_id != normalise_id(school_id):
            vacate(member)
        if not member.on_roster:
            member.set_id(school_id)
        verify(member)


def _newcomer(classroom: Classroom, user: User) -> Member:
    classroom.refuse_if_archived()
    if classroom.members.count() >= MAX_MEMBERS:
        raise ValidationError(_("This class is full. Ask your teacher."))
    return Member(classroom=classroom, user=user, name=user.name, status=Status.WAITING)


def _refuse_if_removed(member: Member) -> None:
    if member.status == Status.REMOVED:
        raise ValidationError(_("You were removed from this class. Only the teacher can let you back in."))
