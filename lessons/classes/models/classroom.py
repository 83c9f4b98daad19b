from collections.abc import Iterable
from typing import Self
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from lessons.accounts.codes import new_code
from lessons.accounts.models import User, no_control_characters
from lessons.tables.identifiers import natural_key


class ClassRole(models.TextChoices):
    """What a member is in one class, whatever their account may be elsewhere."""

    STUDENT = "student", _("Student")
    ASSISTANT = "assistant", _("Assistant")
    TEACHER = "teacher", _("Teacher")
    TESTER = "tester", _("Test student")  # an LMS's stand-in for a student, who enters no report


STAFF = (ClassRole.ASSISTANT, ClassRole.TEACHER)


class Status(models.TextChoices):
    ACTIVE = "active"
    WAITING = "waiting"  # came by the class code, and the teacher has yet to confirm who they are
    REMOVED = "removed"


def new_join_code() -> str:
    return new_code(8)


class ClassroomQuerySet(models.QuerySet["Classroom"]):
    def having(self, user: User, class_roles: Iterable[str]) -> Self:
        return self.filter(members__user=user, members__status=Status.ACTIVE, members__class_role__in=class_roles)

    def reviewed_by(self, user: User) -> Self:
        return self.having(user, STAFF)

    def managed_by(self, user: User) -> Self:
        return self.having(user, [ClassRole.TEACHER])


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
    allows_guests = models.BooleanField(default=False)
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
        self.archived_at = Classroom.objects.select_for_update(no_key=True).get(pk=self.pk).archived_at

    def sections(self) -> list[str]:
        named = self.members.students().exclude(section="")
        return sorted(named.order_by().values_list("section", flat=True).distinct(), key=natural_key)

    def refuse_if_archived(self) -> None:
        if self.archived_at:
            raise ValidationError(_("This class has been archived, and takes nobody new."))


class OpenCourse(models.Model):
    """The one setting that lets anyone take the lessons as a guest, in a class with no teacher."""

    is_open = models.BooleanField(
        _("open to anyone"),
        default=False,
        help_text=_(
            "The first page then lets any visitor take every lesson as a guest. Nobody sees their work. "
            "They are deleted after 30 idle days. Closing it lets no new guest in."
        ),
    )
    classroom = models.OneToOneField(Classroom, models.SET_NULL, null=True, editable=False, related_name="open_course")

    class Meta:
        verbose_name = verbose_name_plural = _("open course")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)
