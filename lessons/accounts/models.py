import re
from datetime import timedelta
from typing import Any, ClassVar, Self

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from lessons.accounts.codes import display_code, new_code
from lessons.tables.identifiers import normalise_id

no_control_characters = RegexValidator(
    r"[\x00-\x1f\x7f]", _("Line breaks and other control characters are not allowed."), inverse_match=True
)


def language_choices() -> list[tuple[str, str]]:
    """A function, so that a new language needs no migration."""
    return list(settings.LANGUAGES)


class IdField(models.CharField):
    """Ids that differ only in case or width are one id, in every form, write and lookup."""

    def to_python(self, value: Any) -> Any:
        text = super().to_python(value)
        return text and normalise_id(text)


class Role(models.TextChoices):
    STUDENT = "student", _("Student")
    TEACHER = "teacher", _("Teacher")
    ADMIN = "admin", _("Admin")


def made_up_id(prefix: str) -> str:
    """It stands in for a school's id that is not known. The prefix says how its owner came."""
    return f"{prefix}-{new_code(10).lower()}"


MADE_UP_ID = re.compile(r"(lms|school|guest)-[a-z0-9]{10}")


class UserManager(BaseUserManager["User"]):
    def create_user(self, username: str, password: str | None = None, **fields: Any) -> User:
        user = self.model(username=normalise_id(username), **fields)
        user.set_password(password)
        user.save()
        return user

    def free_username(self, school_id: str) -> str:
        """Ids such as 001 repeat from class to class, and an account's id cannot."""
        taken = self.filter(username=school_id).exists()
        return f"{school_id[:140]}-{new_code(3).lower()}" if taken else school_id

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> User:
        return self.create_user(username, password, role=Role.ADMIN, **fields)


class User(AbstractBaseUser):
    username = IdField(
        _("ID"),
        max_length=150,
        unique=True,
        validators=[no_control_characters],
        error_messages={"unique": _("This ID is already in use.")},
    )
    name = models.CharField(_("name"), max_length=150, validators=[no_control_characters])
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.STUDENT)
    language = models.CharField(_("language"), max_length=10, choices=language_choices, blank=True)
    is_active = models.BooleanField(_("can sign in"), default=True)
    has_read_notice = models.BooleanField(default=False, editable=False)
    is_simulated = models.BooleanField(_("simulated"), default=False, editable=False)
    # Set if the account was made with a classmate's slip. It is renamed once its owner has a place of their own.
    borrowed_id = models.CharField(max_length=150, blank=True, editable=False)
    # Only a guest has one. It is kept as it is, since the guest's own pages show it.
    return_code = models.CharField(max_length=12, null=True, blank=True, unique=True, editable=False)
    guest_seen_on = models.DateField(null=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")

    def __str__(self) -> str:
        return f"{self.name} ({self.username})"

    def get_short_name(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.return_code is not None

    @property
    def shown_return_code(self) -> str:
        return display_code(self.return_code or "")

    @property
    def can_create_classes(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def works_with_classes(self) -> bool:
        """Whether this account can see other people's records."""
        return self.can_create_classes or self.memberships.staff().exists()

    @property
    def browser_key(self) -> str:
        """Names this user's unsent work in a browser, apart from other users' and other installations'."""
        return salted_hmac("browser-key", str(self.pk), algorithm="sha256").hexdigest()[:16]

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    # The Django admin asks these three. An admin may do everything there, and nobody else may enter.
    is_staff = is_admin

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_admin

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_admin


class Invitation(models.Model):
    """A one-time code: for a new account with `role`, or for a new password for `user`."""

    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=10, choices=Role, blank=True)
    user = models.OneToOneField(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = _("one-time codes")

    def __str__(self) -> str:
        return str(self.user or self.role)


class FailedGuess(models.Model):
    """A wrong password or code, kept for a few minutes."""

    subject = models.CharField(max_length=64, db_index=True)
    address = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.address} {self.at}"


class GuestArrival(models.Model):
    """That some guest came from an address, kept for a day."""

    network = models.CharField(max_length=64, db_index=True)  # hashed
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.at)


class Token(models.Model):
    """It lets a program read what its owner may read."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=60, validators=[no_control_characters])
    digest = models.CharField(max_length=64, unique=True)
    password_mark = models.CharField(max_length=64)  # of the owner's password, so that a new one ends the token
    made_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name


class EventQuerySet(models.QuerySet["Event"]):
    def recent(self) -> Self:
        """Those that the people concerned are still told of."""
        return self.filter(at__gt=timezone.now() - timedelta(days=7)).select_related("actor", "subject", "classroom")

    def unnoticed_renamings(self) -> Self:
        """Until the person has signed in with their new ID."""
        return self.recent().filter(action=Event.Action.RENAMED, subject__last_login__lt=models.F("at"))


class Event(models.Model):
    """The log of what staff did to accounts and records."""

    class Action(models.TextChoices):
        RESET = "reset", _("Password reset")
        INVITED = "invited", _("Teacher invited")
        ROLE_CHANGED = "role-changed", _("Role changed")
        EXPORTED = "exported", _("Records exported")
        LINKED = "linked", _("Linked to an LMS or a school account")
        ERASED = "erased", _("Records erased")
        RENAMED = "renamed", _("ID changed")

    at = models.DateTimeField(_("time"), default=timezone.now)
    action = models.CharField(_("action"), max_length=20, choices=Action)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", verbose_name=_("by"))
    subject = models.ForeignKey(User, models.SET_NULL, null=True, related_name="events", verbose_name=_("account"))
    detail = models.CharField(_("detail"), max_length=300, blank=True)
    # A link and not a name, so that erasing a class leaves nothing of it here.
    classroom = models.ForeignKey(
        "classes.Classroom", models.SET_NULL, null=True, related_name="events", verbose_name=_("class")
    )

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-at"]
        verbose_name = _("log entry")
        verbose_name_plural = _("log entries")

    def __str__(self) -> str:
        return self.get_action_display()
