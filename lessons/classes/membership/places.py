"""The teacher makes places, and deletes empty ones."""

from collections.abc import Collection, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.accounts.models import User
from lessons.classes.membership.moves import (
    MAX_MEMBERS,
    OF_THE_PLACE,
    vacate,
)
from lessons.classes.models import ClassRole, Classroom, Member, Status
from lessons.classes.rosters import Change, plan_import, roster_values
from lessons.tables.roster import Student


@transaction.atomic
def import_roster(*, classroom: Classroom, students: Sequence[Student]) -> list[Change]:
    classroom.lock()
    classroom.refuse_if_archived()
    changes = plan_import(classroom, students)
    added, updated = [], []
    for change in changes:
        if change.outcome in ("unchanged", "removed"):
            continue
        member = change.member or Member(classroom=classroom, school_id=change.student.id)
        member.on_roster = True
        for field, value in roster_values(change.student).items():
            setattr(member, field, value)
        if change.member:
            updated.append(member)
        else:
            member.new_slip()
            added.append(member)
    if classroom.members.count() + len(added) > MAX_MEMBERS:
        raise ValidationError(_("A class holds at most %(limit)d people. Split it in two.") % {"limit": MAX_MEMBERS})
    Member.objects.bulk_create(added)
    # An upsert, since bulk_update's CASE expressions take time that grows with the square of the rows.
    Member.objects.bulk_create(updated, update_conflicts=True, unique_fields=["id"], update_fields=OF_THE_PLACE)
    return changes


@transaction.atomic
def add_staff_place(*, classroom: Classroom, school_id: str, name: str, class_role: str) -> Member:
    """Staff arrive by a one-time code as well, so nobody is added to a class without their own act."""
    classroom.lock()
    classroom.refuse_if_archived()
    place = Member(classroom=classroom, name=name, class_role=class_role)
    place.set_id(school_id)
    place.new_slip()
    place.save()
    return place


@transaction.atomic
def appoint_teacher(*, classroom: Classroom, user: User) -> None:
    classroom.lock()
    member = classroom.members.filter(user=user).first() or Member(classroom=classroom, user=user)
    vacate(member)
    member.set_id(user.username)
    member.name, member.class_role, member.role_from_lms = user.name, ClassRole.TEACHER, False
    member.status, member.verified = Status.ACTIVE, True
    member.save()


@transaction.atomic
def delete_empty_places(*, classroom: Classroom, member_ids: Collection[int]) -> int:
    """One whose owner has arrived meanwhile stays. Returns how many went."""
    classroom.lock()
    _total, deleted = classroom.members.filter(pk__in=member_ids, user=None).delete()
    return deleted.get(Member._meta.label, 0)
