"""An account that is made with a slip takes the slip's name and id. With a classmate's slip, both are wrong."""

from django.utils import translation
from django.utils.translation import gettext as _

from lessons.accounts.models import Event, User
from lessons.classes.claims import is_same_name
from lessons.classes.models import Member


def take_away(member: Member) -> None:
    """The name goes at once. The ID stays for now, or its user could not sign in to take their own place."""
    user = member.user
    assert user
    bears_the_name = is_same_name(user.name, member.name)
    is_known_elsewhere = user.memberships.exclude(pk=member.pk).filter(verified=True).exists()
    if member.verified and not is_known_elsewhere and (bears_the_name or _bears_the_id(user, member.school_id)):
        user.borrowed_id = user.borrowed_id or member.school_id
        with translation.override(user.language or translation.get_language()):
            _rename(user, _("Name unknown") if bears_the_name else user.name)


def replace(member: Member) -> None:
    """Call this once it is known that the place is the member's own."""
    user = member.user
    if not (user and user.borrowed_id):
        return
    if user.borrowed_id != member.school_id and _bears_the_id(user, user.borrowed_id):
        user.username = User.objects.free_username(member.school_id)
        Event.objects.create(action=Event.Action.RENAMED, subject=user, classroom=member.classroom)
    user.borrowed_id = ""
    _rename(user, member.name)


def _bears_the_id(user: User, school_id: str) -> bool:
    """As `free_username` suggests it."""
    return school_id in (user.username, user.username.rpartition("-")[0])


def _rename(user: User, name: str) -> None:
    user.memberships.filter(on_roster=False, name=user.name).update(name=name)
    user.name = name
    user.save(update_fields=["username", "name", "borrowed_id"])
