import secrets
from collections.abc import Iterable
from typing import Self
from uuid import UUID

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lessons.accounts.models import User
from lessons.classes.models.classroom import STAFF, ClassRole, Classroom, Status
from lessons.classes.models.member import Member, MemberQuerySet
from lessons.content.models import Lesson, exercises_of
from lessons.content.publishing import tailored_version_id
from lessons.exercises.tailoring import Counted, tailored

MINUTES = [MinValueValidator(1), MaxValueValidator(600)]


def new_seed() -> int:
    return secrets.randbits(31)


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def _having(self, user: User, class_roles: Iterable[str]) -> Self:
        return self.filter(
            classroom__members__user=user,
            classroom__members__status=Status.ACTIVE,
            classroom__members__class_role__in=class_roles,
        )

    def in_course_order(self) -> Self:
        return self.select_related("lesson").order_by("lesson__order", "lesson__slug")

    def reviewed_by(self, user: User) -> Self:
        return self._having(user, STAFF)

    def managed_by(self, user: User) -> Self:
        return self._having(user, [ClassRole.TEACHER])

    def open_to(self, user: User) -> Self:
        """Staff may try a lesson before it opens. Nobody knows who a guest is, so they take no graded check."""
        opened = models.Q(opens_at=None) | models.Q(opens_at__lte=timezone.now())
        return (self.exclude(is_graded=True) if user.is_guest else self).filter(
            opened | models.Q(classroom__members__class_role__in=STAFF),
            classroom__is_preview=False,
            classroom__members__user=user,
            classroom__members__status=Status.ACTIVE,
        )


class Assignment(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    lesson = models.ForeignKey(Lesson, models.PROTECT, related_name="assignments", verbose_name=_("lesson"))
    opens_at = models.DateTimeField(_("opens"), null=True, blank=True)
    due_at = models.DateTimeField(_("due"), null=True, blank=True)
    shared_data = models.BooleanField(_("give everyone the same data"), default=False)
    seed = models.PositiveIntegerField(default=new_seed)
    # Keys of steps.
    left_out = models.JSONField(default=list, blank=True)
    unscored = models.JSONField(default=list, blank=True)
    counted = models.CharField(_("what counts towards the score"), max_length=10, choices=Counted, default=Counted.BOTH)
    marks_writing = models.BooleanField(default=False)
    is_lab_task = models.BooleanField(default=False)  # its one answer is a report, handed in from the lab
    # Only a check can be graded. One that is not is practice.
    is_graded = models.BooleanField(_("graded"), default=False)
    time_limit = models.PositiveSmallIntegerField(
        _("time limit, in minutes"), null=True, blank=True, validators=MINUTES
    )
    released_at = models.DateTimeField(null=True, blank=True)
    # How the teacher is leading the lesson just now.
    paused = models.BooleanField(default=False)
    hold_centroid = models.BooleanField(default=False)
    closed_steps = models.JSONField(default=list, blank=True)
    restraints = models.JSONField(default=list, blank=True)  # when each of those three applied: see leading.py

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "lesson"], name="a_lesson_once_per_class")]
        verbose_name_plural = _("assignments")

    def __str__(self) -> str:
        return str(self.lesson)

    def latest_version_id(self) -> UUID:
        """The one that a student would get now."""
        return self.as_tailored(self.lesson.latest_version_id())

    def as_tailored(self, version_id: UUID) -> UUID:
        if not (self.left_out or self.unscored or self.counted != Counted.BOTH):
            return version_id
        exercises = tailored(exercises_of(version_id), self.left_out, self.unscored, self.counted)
        return tailored_version_id(lesson=self.lesson, base=version_id, exercises=exercises)

    def students(self) -> MemberQuerySet:
        """Those who can take it."""
        students = Member.objects.filter(classroom=self.classroom_id).students()
        return students.without_guests() if self.is_graded else students

    @property
    def controls(self) -> dict[str, object]:
        return {"paused": self.paused, "hold_centroid": self.hold_centroid, "closed_steps": self.closed_steps}

    @property
    def scores_the_latest(self) -> bool:
        """Of a question's answers. Otherwise the first is scored."""
        return self.is_graded or self.is_lab_task

    @property
    def has_opened(self) -> bool:
        return self.opens_at is None or self.opens_at <= timezone.now()


class Extension(models.Model):
    """A later due time for one student, or for whoever is in a section."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="extensions")
    section = models.CharField(max_length=50, blank=True)
    due_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = _("extensions")

    def __str__(self) -> str:
        return str(self.member or self.section)


class ExtraTime(models.Model):
    """It puts off the end of one student's graded check, whether that comes from the limit or the due time."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extra_times")
    member = models.ForeignKey(Member, models.CASCADE, related_name="extra_times")
    minutes = models.PositiveSmallIntegerField(validators=MINUTES)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "member"], name="one_extra_time_each")]
        verbose_name_plural = _("extra time")

    def __str__(self) -> str:
        return str(self.member)


class Override(models.Model):
    """A score that a teacher set in place of the one earned."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="overrides")
    member = models.ForeignKey(Member, models.CASCADE, related_name="overrides")
    score = models.FloatField(validators=[MinValueValidator(0), MaxValueValidator(1)])
    reason = models.CharField(_("reason"), max_length=300)
    set_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    set_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "member"], name="one_override_each")]
        verbose_name_plural = _("overridden scores")

    def __str__(self) -> str:
        return self.reason
