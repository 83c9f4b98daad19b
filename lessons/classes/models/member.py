"""A class's places, and the people who hold them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple, Protocol, Self

from django.db import models
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lessons.accounts.codes import new_code
from lessons.accounts.models import MADE_UP_ID, IdField, User, no_control_characters
from lessons.classes.models.classroom import (
    STAFF,
    ClassRole,
    Classroom,
    Status,
)
from lessons.tables.identifiers import as_written, natural_key, normalise_id

SLIP_LIFETIME = timedelta(days=30)


class ListedMember(NamedTuple):
    pk: int
    shown_id: str
    name: str
    section: str
    status: str
    verified: bool
    username: str | None
    simulated: bool | None
    guest: bool


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> Self:
        return self.filter(status=Status.ACTIVE)

    def students(self) -> Self:
        """Those whom reports and grades cover, whether or not they have arrived."""
        return self.filter(status=Status.ACTIVE, class_role=ClassRole.STUDENT)

    def guests(self) -> Self:
        return self.filter(IS_GUEST)

    def without_guests(self) -> Self:
        return self.filter(user__return_code=None)

    def staff(self) -> Self:
        return self.filter(status=Status.ACTIVE, class_role__in=STAFF)

    def with_a_teacher(self) -> Self:
        """Leaves out the open course."""
        return self.filter(classroom__open_course=None)

    def holding_ids(self) -> Self:
        """Those whose id nobody else can be given. An id that was only typed is freed when its typist is removed."""
        holders = self.filter(models.Q(status=Status.ACTIVE) | models.Q(on_roster=True), class_role=ClassRole.STUDENT)
        return holders.order_by("on_roster")

    def in_section(self, section: str) -> Self:
        return self.filter(section=section) if section else self

    def listed(self) -> list[ListedMember]:
        """In roster order, and several times quicker than instances."""
        columns = ("name", "section", "status", "verified", "user__username", "user__is_simulated")
        return in_roster_order(map(ListedMember._make, self.values_list("pk", SHOWN_ID, *columns, IS_GUEST)))

    def managed_by(self, user: User) -> Self:
        return self.filter(classroom__in=Classroom.objects.managed_by(user))


# `Member.shown_id`, for queries that make no instances.
SHOWN_ID = Coalesce(NullIf("written_id", models.Value("")), "school_id", output_field=models.CharField())
IS_GUEST = models.ExpressionWrapper(models.Q(user__return_code__isnull=False), models.BooleanField())


class Member(models.Model):
    """A place in a class, with whoever holds it. Only `membership` changes who that is."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="memberships")
    class_role = models.CharField(_("role"), max_length=10, choices=ClassRole, default=ClassRole.STUDENT)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    school_id = IdField(_("student ID"), max_length=150, validators=[no_control_characters])
    name = models.CharField(_("name"), max_length=150, validators=[no_control_characters])
    section = models.CharField(_("section"), max_length=50, blank=True, validators=[no_control_characters])
    written_id = models.CharField(max_length=150, blank=True)  # the id in its own case
    canvas_id = models.CharField(max_length=50, blank=True)
    on_roster = models.BooleanField(default=False)
    verified = models.BooleanField(default=False)  # a slip or the teacher vouches that the user owns the id
    freed_id = models.CharField(max_length=150, blank=True)  # not theirs, whatever an LMS says
    role_from_lms = models.BooleanField(default=False)  # or it was set here, and no launch changes it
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
        return self.class_role in STAFF

    @property
    def shown_id(self) -> str:
        return self.written_id or self.school_id

    @property
    def has_school_id(self) -> bool:
        return bool(self.school_id) and not MADE_UP_ID.fullmatch(self.school_id)

    @property
    def has_valid_slip(self) -> bool:
        return self.slip_expires_at is not None and self.slip_expires_at > timezone.now()

    def new_slip(self) -> None:
        self.slip_code, self.slip_expires_at = new_code(12), timezone.now() + SLIP_LIFETIME

    def set_id(self, written: str) -> None:
        self.school_id, self.written_id = normalise_id(written)[:150], as_written(written)[:150]


class EmptyPlace(Member):
    """Gives the admin's list of them its own name."""

    class Meta:
        proxy = True
        verbose_name = _("student who has not arrived")
        verbose_name_plural = _("students who have not arrived")


class OnRoster(Protocol):
    @property
    def section(self) -> str: ...

    @property
    def shown_id(self) -> str: ...


def in_roster_order[M: OnRoster](members: Iterable[M]) -> list[M]:
    """For every list that people read. Neither database can put 2 before 10."""
    return sorted(members, key=lambda member: (natural_key(member.section), natural_key(member.shown_id)))
