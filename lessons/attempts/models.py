from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Self

import numpy as np
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lessons.accounts.models import User
from lessons.attempts.fields import StructField
from lessons.classes.models import Assignment, ClassRole, Classroom, Member, Status
from lessons.clustering.sample import Point, Sample
from lessons.compiled import Placeholder
from lessons.content.models import Version, exercises_of
from lessons.exercises.acting import setting_of
from lessons.exercises.items.kind import Variant
from lessons.exercises.measures import OwnWork
from lessons.exercises.moves import Setting
from lessons.exercises.progress import Details, Opened, StepWork, Summary
from lessons.exercises.questions import Question
from lessons.exercises.steps import Exercises, Experiment, Step


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def owned_by(self, user: User | Placeholder) -> Self:
        return self.filter(member__user=user, member__status=Status.ACTIVE)

    def by_students(self) -> Self:
        """Leaves out the trial attempts of staff."""
        return self.filter(member__class_role=ClassRole.STUDENT)

    def reviewed_by(self, user: User) -> Self:
        return self.filter(member__classroom__in=Classroom.objects.reviewed_by(user))

    def visible_to(self, user: User) -> Self:
        return self.owned_by(user) | self.reviewed_by(user)


class Attempt(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="attempts", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="attempts")
    version = models.ForeignKey(Version, models.PROTECT, related_name="attempts")
    seed = models.PositiveIntegerField()
    started_at = models.DateTimeField(auto_now_add=True)
    # Of a graded check. sittings.py says when it is closed.
    handed_in_at = models.DateTimeField(null=True)
    fixed_end = models.DateTimeField(null=True)  # in place of the one that its limit and due time give
    revision = models.PositiveIntegerField(default=0)  # counts writes of the four fields below
    position_count = models.PositiveIntegerField(default=0)
    summary = StructField(Summary)
    details = StructField(Details)
    opened = StructField(Opened)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "member"], name="one_attempt_each")]
        verbose_name_plural = _("attempts")

    def __str__(self) -> str:
        return f"{self.member}: {self.assignment}"

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.pk])

    @property
    def exercises(self) -> Exercises:
        return exercises_of(self.version_id)

    @property
    def current_step(self) -> Step:
        return self.exercises.step(self.summary.step) or self.exercises.steps[0]

    def dataset_in_use(self, step: Experiment) -> Dataset:
        in_use = self.details.in_use.get(step.data)
        return self._dataset(pk=in_use.dataset) if in_use else self._dataset(data=step.data, number=0)

    @cached_property
    def _dataset(self) -> Callable[..., Dataset]:
        """A page asks for the same one several times, and datasets never change."""
        return cache(self.datasets.get)

    def own_work(self, step_key: str, question: Question) -> OwnWork | None:
        """What the question is about, if that differs from student to student."""
        if not (question.about and (step := self.exercises.experiment(step_key))):
            return None
        is_first = question.about == "first data"
        dataset = self._dataset(data=step.data, number=0) if is_first else self.dataset_in_use(step)
        names = table.names.values() if (table := self.exercises.table_of(step)) else ()
        return OwnWork(dataset.sample, dataset.start(step), dataset.setting(step), self.work(step, dataset), names)

    @cached_property
    def variants(self) -> dict[str, Variant]:
        """By the id of the question."""
        return dict(self.drawn_items.values_list("question", "variant"))

    def work(self, step: Experiment, dataset: Dataset) -> StepWork:
        return self.details.work(step.key, dataset.pk, dataset.start(step))


class Dataset(models.Model):
    """Points are stored beside their seed, since numpy does not promise the same stream in every version."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="datasets", db_index=False)
    data = models.CharField(max_length=40)  # its name in the lesson
    number = models.PositiveSmallIntegerField()  # 0, then one more for each "new data" or own photo
    seed = models.PositiveIntegerField()
    points = models.JSONField()
    groups = models.JSONField()
    best_error = models.FloatField(null=True)
    starts = models.JSONField()  # by step

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "data", "number"], name="one_dataset_per_number")]
        verbose_name_plural = _("datasets")

    def __str__(self) -> str:
        return f"{self.data} {self.number}"

    @cached_property
    def sample(self) -> Sample:
        return Sample(np.array(self.points), np.array(self.groups), self.best_error)

    def setting(self, step: Experiment) -> Setting:
        """The one that the step opens in."""
        return setting_of(step, self.sample)

    def start(self, step: Experiment) -> list[Point]:
        return list(map(tuple, self.starts[step.key]))


class DrawnItem(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="drawn_items", db_index=False)
    question = models.CharField(max_length=81)
    variant = StructField(Variant)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "question"], name="one_variant_per_question")]
        verbose_name_plural = _("items drawn")

    def __str__(self) -> str:
        return self.question


class Position(models.Model):
    """Where the centers stood after one move or button. Rows are only ever added."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="positions", db_index=False)
    number = models.PositiveIntegerField()  # from 1, in order of arrival
    client_id = models.UUIDField()
    step = models.CharField(max_length=40)
    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="positions")
    source = models.CharField(max_length=20)
    centers = models.JSONField()
    setting = StructField(Setting)
    pressed_from = models.JSONField(null=True)  # where they stood when a button that moves them was pressed
    error = models.FloatField()
    trail = models.JSONField(default=list)
    made_at = models.DateTimeField()
    received_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["attempt", "number"], name="one_position_per_number"),
            models.UniqueConstraint(fields=["attempt", "client_id"], name="each_position_once"),
        ]
        verbose_name_plural = _("positions")

    def __str__(self) -> str:
        return f"{self.source} {self.number}"


class AnswerQuerySet(models.QuerySet["Answer"]):
    def counted(self) -> Self:
        return self.filter(is_held=False)

    def in_order_made(self) -> Self:
        """The last one stands. An answer that waited on another device may arrive after a newer one."""
        return self.order_by(Coalesce("made_at", "received_at"), "pk")


class Answer(models.Model):
    """Rows are only ever added, and only a teacher's decision on a late one changes."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="answers")
    client_id = models.UUIDField(null=True)  # a program need not send this, nor made_at
    question = models.CharField(max_length=81)  # the step's key and its own
    reply = models.JSONField()
    is_right = models.BooleanField()
    mistake = models.CharField(max_length=40, blank=True)
    # It came after a graded check had closed, and counts for nothing until a teacher accepts it.
    is_held = models.BooleanField(default=False)
    is_declined = models.BooleanField(default=False)
    made_at = models.DateTimeField(null=True)
    received_at = models.DateTimeField()

    objects = AnswerQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "client_id"], name="each_answer_once")]
        verbose_name_plural = _("answers")

    def __str__(self) -> str:
        return self.question

    @property
    def given_mark(self) -> Mark | None:
        return getattr(self, "mark", None)

    @property
    def step_key(self) -> str:
        return self.question.partition("/")[0]

    @property
    def question_key(self) -> str:
        return self.question.partition("/")[2]


def scored_among(answers: Iterable[Answer], assignment: Assignment) -> list[Answer]:
    """For each attempt and question, the one that counts: the first to arrive, or else the one made last."""
    counted = sorted((answer for answer in answers if not answer.is_held), key=lambda answer: answer.pk)
    as_made = sorted(counted, key=lambda each: each.made_at or each.received_at)
    in_order = as_made if assignment.scores_the_latest else counted[::-1]
    return list({(answer.attempt_id, answer.question): answer for answer in in_order}.values())


class Criterion(models.Model):
    """One line of the rubric for a written question."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="criteria")
    question = models.CharField(max_length=81)
    text = models.CharField(_("criterion"), max_length=200)
    points = models.PositiveSmallIntegerField(_("points"), validators=[MinValueValidator(1), MaxValueValidator(100)])

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = _("criteria")

    def __str__(self) -> str:
        return self.text


class Mark(models.Model):
    answer = models.OneToOneField(Answer, models.CASCADE, related_name="mark")
    met = models.JSONField(default=list)  # the ids of the criteria
    share = models.FloatField()  # of the rubric's points
    comment = models.TextField(blank=True)
    marked_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    marked_at = models.DateTimeField(auto_now=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = _("marks")

    def __str__(self) -> str:
        return f"{self.share:.0%}"


class Comment(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="comments")
    text = models.TextField()
    number = models.PositiveIntegerField(null=True)  # of the position that it is pinned to
    written_at = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)
    batch = models.UUIDField(null=True)  # shared by the copies of a comment to many

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = _("comments")

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        """Its student's visit there marks it as read."""
        moment = {"at": self.number} if self.number else {}
        return reverse("replay", args=[self.attempt_id], query={"comment": self.pk, **moment})


class Pick(models.Model):
    """What staff have chosen for the projector: a student's plot in one step, or one written answer."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="picks")
    step = models.CharField(max_length=40)
    answer = models.OneToOneField(Answer, models.CASCADE, null=True, related_name="pick")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["attempt", "step"], condition=models.Q(answer=None), name="each_plot_once")
        ]
        verbose_name_plural = _("work chosen for the projector")

    def __str__(self) -> str:
        return self.step
