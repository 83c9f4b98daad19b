import uuid
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

import msgspec
from django.conf import settings
from django.db import models
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from lessons.content.edition import Edition
from lessons.content.prose import ONE_LINE, Passages, by_preference, is_plain
from lessons.exercises.steps import Exercises


class LessonQuerySet(models.QuerySet["Lesson"]):
    def published(self) -> Self:
        return self.filter(pk__in=Publication.objects.values("lesson"))

    def assignable(self) -> Self:
        return self.published().filter(is_retired=False)


class ListedLessons(models.Manager["Lesson"]):
    def get_queryset(self) -> LessonQuerySet:
        return LessonQuerySet(self.model, using=self._db).filter(is_listed=True)


class Lesson(models.Model):
    slug = models.SlugField(_("short name"), unique=True)
    order = models.PositiveSmallIntegerField(_("order"), default=0)
    titles = models.JSONField(default=dict, editable=False)  # by language; lists need nothing more
    is_check = models.BooleanField(default=False, editable=False)  # as first published
    # A lab task's lesson is not. It belongs to one class, and no catalogue or editor has it.
    is_listed = models.BooleanField(default=True, editable=False)
    is_retired = models.BooleanField(default=False)
    # Of a built-in lesson's files as last loaded, so that an upgrade can tell its own changes from an admin's.
    seed_digest = models.CharField(max_length=64, blank=True, editable=False)
    seed_order = models.PositiveSmallIntegerField(null=True, editable=False)
    # Every id that a draft has ever had, so that the editor gives none to a second part.
    drafted_ids = models.JSONField(default=list, editable=False)

    everything = models.Manager["Lesson"]()
    objects = ListedLessons.from_queryset(LessonQuerySet)()

    class Meta:
        ordering = ["order", "slug"]
        verbose_name = _("lesson")
        verbose_name_plural = _("lessons")

    def __str__(self) -> str:
        return next(filter(None, map(self.titles.get, by_preference(self.titles))), self.slug)

    def lock(self) -> None:
        """Makes changes to this lesson take turns, until the transaction ends."""
        Lesson.objects.select_for_update(no_key=True).get(pk=self.pk)

    def latest_version_id(self) -> uuid.UUID:
        if version_id := latest_version_ids([self.pk]).get(self.pk):
            return version_id
        raise Version.DoesNotExist  # it has never been published

    def published_edition(self) -> Edition:
        return edition_of(self.latest_version_id())

    def published_ids(self) -> set[str]:
        """Of every version, since students' work on a part outlasts the part."""
        versions = self.versions.exclude(number=None).values_list("pk", flat=True)
        return {id for version in versions for id in exercises_of(version).ids}


class Version(models.Model):
    """The exercises of a lesson, which never change once published."""

    # Not a counter: an id that is never reused lets every process cache the exercises for good.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(_("number"), null=True)  # none for a draft's preview or a tailored one
    # The published version that this one was tailored from, and whose words it has.
    base = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    definition = models.JSONField()
    published_at = models.DateTimeField(_("published"), auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lesson", "number"], name="one_version_per_number")]
        verbose_name = _("version")
        verbose_name_plural = _("versions")

    def __str__(self) -> str:
        return f"{self.lesson} ({self.number})"


class Wording(models.Model):
    """A version's prose in one language, which may change under running attempts."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="wordings")
    language = models.CharField(max_length=10)
    markdown = models.JSONField()
    rendered = models.JSONField()
    renderer = models.PositiveSmallIntegerField(default=0)  # markup.RENDERER, when it was rendered
    stamp = models.UUIDField(default=uuid.uuid4)  # new at every change, so that each process can cache the words

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "language"], name="one_wording_each")]

    def __str__(self) -> str:
        return f"{self.version} [{self.language}]"


class Publication(models.Model):
    """One line of a lesson's history."""

    class Source(models.TextChoices):
        BUILT_IN = "built-in", _("Built in")
        EDITOR = "editor", _("Edited here")
        IMPORT = "import", _("Imported")

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="publications")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    prose = models.JSONField(null=True)  # as published. Release 0.1.0 kept only a lesson's latest.
    changed_exercises = models.BooleanField()
    source = models.CharField(max_length=10, choices=Source)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.version)

    @property
    def edition(self) -> Edition:
        return Edition(exercises_of(self.version_id), self.prose) if self.prose else edition_of(self.version_id)


def latest_version_ids(lesson_ids: Iterable[int]) -> dict[int, uuid.UUID]:
    """By lesson, for a whole course in one query."""
    published = Version.objects.filter(lesson__in=lesson_ids, number__isnull=False)
    return dict(published.order_by("number").values_list("lesson", "pk"))


@lru_cache(maxsize=256)
def exercises_of(version_id: uuid.UUID) -> Exercises:
    return msgspec.convert(Version.objects.get(pk=version_id).definition, Exercises)


@lru_cache(maxsize=256)
def base_of(version_id: uuid.UUID) -> uuid.UUID:
    return Version.objects.values_list("base", flat=True).get(pk=version_id) or version_id


def edition_of(version_id: uuid.UUID) -> Edition:
    prose = Wording.objects.filter(version=version_id).values_list("language", "markdown")
    return Edition(exercises_of(version_id), dict(prose))


def prose_of(version_id: uuid.UUID) -> Passages:
    """Every passage, ready for a template: in the active language, or else in one that it exists in."""
    return prose_of_each([version_id])[version_id]


def prose_of_each(version_ids: Iterable[uuid.UUID]) -> dict[uuid.UUID, Passages]:
    bases, stamps = {pk: base_of(pk) for pk in version_ids}, defaultdict(set)
    for base, stamp in Wording.objects.filter(version__in=bases.values()).values_list("version", "stamp"):
        stamps[base].add(stamp)
    return {pk: dict(_prose_of(base, get_language(), frozenset(stamps[base]))) for pk, base in bases.items()}


@lru_cache(maxsize=64)
def _prose_of(version_id: uuid.UUID, reader: str | None, stamps: frozenset[uuid.UUID]) -> Passages:
    rendered = dict(Wording.objects.filter(version=version_id).values_list("language", "rendered"))
    passages: Passages = {}
    for language in by_preference(rendered):
        is_foreign = language != reader
        for name in rendered[language].keys() - passages.keys():
            text = rendered[language][name]
            if is_foreign and not is_plain(name):
                tag = "span" if name.endswith(ONE_LINE) else "div"
                text = f'<{tag} lang="{language}">{text}</{tag}>'  # for a screen reader's voice
            passages[name] = text if is_plain(name) else mark_safe(text)
    return passages
