"""Someone whom the school's sign-in has vouched for, and what becomes of the guest that they were."""

from typing import NamedTuple

from django.db import transaction

from lessons.accounts.models import User, made_up_id
from lessons.classes import guests, membership
from lessons.lab.models import Analysis
from lessons.lti.identities import find_identity, link_account


class Person(NamedTuple):
    issuer: str
    sub: str
    name: str
    school_id: str  # empty unless the admin trusts a claim


def is_empty(user: User) -> bool:
    owns = (user.memberships, user.tables, user.analyses)
    return not (user.has_usable_password() or user.can_create_classes or any(rows.exists() for rows in owns))


@transaction.atomic
def link_in_place_of_empty(*, user: User, person: Person) -> None:
    if (earlier := find_identity(person.issuer, person.sub)) and is_empty(earlier.user):
        earlier.user.delete()
    link_account(issuer=person.issuer, sub=person.sub, user=user)
    guests.end_being_a_guest(user=user, is_of_the_school=True)


@transaction.atomic
def turn_into_account(*, guest: User, person: Person) -> User:
    link_account(issuer=person.issuer, sub=person.sub, user=guest)
    if not guest.has_usable_password():
        guest.username = made_up_id("school")
    guest.memberships.filter(on_roster=False).update(name=person.name or guest.name)
    guest.name = person.name or guest.name
    guest.save(update_fields=["username", "name"])
    guests.end_being_a_guest(user=guest, is_of_the_school=True)
    return guest


@transaction.atomic
def take_guests_work(*, guest: User, account: User) -> bool:
    """Where both have worked on one lesson, the guest keeps theirs and stays. Says whether everything moved."""
    for member in guest.memberships.all():
        own = membership.hand_over(member=member, to=account)
        if own.pk != member.pk:
            # A lesson that was only opened gives way. A graded check's clock must not be lost with it.
            unworked = own.attempts.filter(position_count=0, answers=None, comments=None, assignment__is_graded=False)
            own.attempts.filter(pk__in=unworked, assignment__in=member.attempts.values("assignment")).delete()
            member.attempts.exclude(assignment__in=own.attempts.values("assignment")).update(member=own)
    membership.drop_guest_ids(user=account)
    Analysis.objects.filter(owner=guest).exclude(report__attempt__member__user=guest).update(owner=account)
    left = guest.memberships.exclude(attempts=None, overrides=None, on_roster=False)
    if is_whole := not left.exists():
        guest.delete()
    return is_whole
