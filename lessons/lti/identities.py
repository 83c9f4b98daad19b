"""Which account a person signs in to, whether an LMS or the school's own sign-in vouches for them."""

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from lessons.accounts.forms import STAFF_NEED_PRIVACY
from lessons.accounts.models import Event, User, made_up_id
from lessons.accounts.network import is_private_channel
from lessons.classes.models import Status
from lessons.lti.claims import as_label
from lessons.lti.models import Identity

NOT_FOR_ADMINS = gettext_lazy("An admin's account opens only with its password. Use a separate account for teaching.")


@transaction.atomic
def create_account(*, issuer: str, sub: str, name: str, language: str, prefix: str) -> User:
    """With no password and the least role: what they may do comes from their role in each class."""

    def new_user() -> User:
        username, known = made_up_id(prefix), language if language in dict(settings.LANGUAGES) else ""
        return User.objects.create_user(username, name=as_label(name) or username, language=known)

    return Identity.objects.get_or_create(issuer=issuer, sub=sub, defaults={"user": new_user})[0].user  # type: ignore[misc]


def find_identity(issuer: str, sub: str) -> Identity | None:
    _forget_links_before_resets(issuer)
    return Identity.objects.filter(issuer=issuer, sub=sub).first()


def is_unused(user: User) -> bool:
    """Whether a launch made this account and nothing has been done with it, so that giving it up loses nothing."""
    is_placed = user.memberships.exclude(status=Status.WAITING, attempts=None).exists()
    return user.last_login is None and not (user.has_usable_password() or is_placed)


def why_not_admitted(request: HttpRequest, user: User | None, *, comes_as_staff: bool = False) -> str:
    if user and user.is_admin:
        return str(NOT_FOR_ADMINS)
    if user and not user.is_active:
        return _("Your account here has been switched off. Ask your admin.")
    if (comes_as_staff or (user and user.works_with_classes)) and not is_private_channel(request):
        return str(STAFF_NEED_PRIVACY)
    return ""


def why_not_linkable(user: User, issuer: str) -> str:
    if user.is_admin:
        return str(NOT_FOR_ADMINS)
    if user.lms_identities.filter(issuer=issuer).exists():
        return _("This account is already linked to someone else there.")
    return ""


@transaction.atomic
def link_account(*, issuer: str, sub: str, user: User) -> None:
    earlier = Identity.objects.filter(issuer=issuer, sub=sub).first()
    if earlier and is_unused(earlier.user):
        earlier.user.delete()
    Identity.objects.get_or_create(issuer=issuer, sub=sub, defaults={"user": user, "linked_at": timezone.now()})
    Event.objects.create(action=Event.Action.LINKED, subject=user, detail=issuer)


def _forget_links_before_resets(issuer: str) -> None:
    """A link made with a password is only as good as that password, so a reset undoes it."""
    resets = Event.objects.filter(action=Event.Action.RESET, subject=OuterRef("user"), at__gt=OuterRef("linked_at"))
    if undone := list(Identity.objects.filter(Exists(resets), issuer=issuer).exclude(linked_at=None)):
        Identity.objects.filter(pk__in=[identity.pk for identity in undone]).delete()
