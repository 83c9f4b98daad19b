from collections.abc import Iterable
from datetime import timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lessons.accounts.codes import new_code
from lessons.accounts.models import IdField, User, no_control_characters

SLIP_LIFETIME = timedelta(days=30)


class Part(models.TextChoices):
    """What a member is in one class, whatever their account may be elsewhere."""

    STUDENT = "student", _("Student")
    ASSISTANT = "assistant", _("Assistant")
    TEACHER = "teacher", _("Teacher")


STAFF = (Part.ASSISTANT, Part.TEACHER)


class Status(models.TextChoices):
    ACTIVE = "active"
    WAITING = "waiting"  # came by the class code, and the teacher has yet to confirm who they are
    REMOVED = "removed"


def new_join_code() -> str:
    return new_code(8)


class ClassroomQuerySet(models.QuerySet["Classroom"]):
    def having(self, user: User, parts: Iterable[str]) -> Self:
        return self.filter(members__user=user, members__status=Status.ACTIVE, members__part__in=parts)

    def reviewed_by(self, user: User) -> Self:
        return self.having(user, STAFF)

    def managed_by(self, user: User) -> Self:
        return self.having(user, [Part.TEACHER])


class ListedManager(models.Manager["Classroom"]):
    def get_queryset(self) -> ClassroomQuerySet:
        """The class that holds an admin's preview of a lesson is in no list."""
        return ClassroomQuerySet(self.model, using=self._db).filter(is_preview=False)


ClassroomManager = ListedManager.from_queryset(ClassroomQuerySet)


class Classroom(models.Model):
    name = models.CharField(_("name of the class"), max_length=100, validators=[no_control_characters])
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    join_code = models.CharField(max_length=8, unique=True, default=new_join_code)
    joining_open = models.BooleanField(default=True)
    archived_at = models.DateTimeField(_("archived"), null=True, blank=True)
    is_preview = models.BooleanField(default=False, editable=False)

    objects = ClassroomManager()
    with_previews = models.Manager["Classroom"]()

    class Meta:
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def lock(self) -> None:
        """Makes changes to this class's members take turns, until the transaction ends."""
        Classroom.objects.select_for_update(no_key=True).get(pk=self.pk)

    def sections(self) -> list[str]:
        named = self.members.students().exclude(section="")
        return list(named.order_by("section").values_list("section", flat=True).distinct())


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> Self:
        return self.filter(status=Status.ACTIVE)

    def students(self) -> Self:
        """Those whom reports and grades cover, whether or not they have arrived."""
        return self.filter(status=Status.ACTIVE, part=Part.STUDENT)

    def staff(self) -> Self:
        return self.filter(status=Status.ACTIVE, part__in=STAFF)

    def holding_ids(self) -> Self:
        """Those whose id nobody else can be given. An id that was only typed is freed when its typist is removed."""
        holders = self.filter(models.Q(status=Status.ACTIVE) | models.Q(on_roster=True), part=Part.STUDENT)
        return holders.order_by("on_roster")

    def in_section(self, section: str) -> Self:
        return self.filter(section=section) if section else self

    def managed_by(self, user: User) -> Self:
        return self.filter(classroom__in=Classroom.objects.managed_by(user))


# `Member.shown_id`, for queries that make no instances.
SHOWN_ID = Coalesce(NullIf("written_id", models.Value("")), "school_id", output_field=models.CharField())


class Member(models.Model):
    """A place in a class. It has no user until its owner arrives with the code on their slip."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="memberships")
    part = models.CharField(_("role"), max_length=10, choices=Part, default=Part.STUDENT)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    school_id = IdField(_("student ID"), max_length=150, validators=[no_control_characters])
    name = models.CharField(_("name"), max_length=150, validators=[no_control_characters])
    section = models.CharField(_("section"), max_length=50, blank=True, validators=[no_control_characters])
    written_id = models.CharField(max_length=150, blank=True)  # the id in the roster's own case
    canvas_id = models.CharField(max_length=50, blank=True)
    on_roster = models.BooleanField(default=False)
    verified = models.BooleanField(default=False)  # a slip or the teacher vouches that the user owns the id
    slip_code = models.CharField(max_length=12, null=True, blank=True, unique=True)
    slip_expires_at = models.DateTimeField(null=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["section", "school_id"]
        constraints = [
            models.UniqueConstraint(fields=["classroom", "user"], name="one_place_per_user"),
            models.UniqueConstraint(
                fields=["classroom", "school_id"],
                condition=models.Q(on_roster=True),
                name="one_roster_row_per_id",
            ),
        ]
        verbose_name = _("member")
        verbose_name_plural = _("members")

    def __str__(self) -> str:
        return self.name

    @property
    def is_staff(self) -> bool:
        return self.part in STAFF

    @property
    def shown_id(self) -> str:
        return self.written_id or self.school_id

    @property
    def has_valid_slip(self) -> bool:
        return self.slip_expires_at is not None and self.slip_expires_at > timezone.now()

    def new_slip(self) -> None:
        self.slip_code, self.slip_expires_at = new_code(12), timezone.now() + SLIP_LIFETIME
