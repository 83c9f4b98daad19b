"""Keeping drafts, and publishing them."""

from collections.abc import Callable

import msgspec
from django.db import transaction
from django.db.models import Max

from lessons.accounts.models import User
from lessons.authoring.checking import refuse_problems
from lessons.authoring.editing import ids_in, moved
from lessons.authoring.merging import Merged, merge
from lessons.authoring.models import Draft
from lessons.classes.models import Classroom
from lessons.content.edition import Edition
from lessons.content.models import Lesson, Publication
from lessons.content.publishing import publish
from lessons.content.seeds import built_in_edition


class Conflict(Exception):
    """What the admin was looking at has changed since."""


def working_edition(lesson: Lesson) -> Edition:
    draft = Draft.objects.filter(lesson=lesson).first()
    return draft.edition if draft else lesson.published_edition()


def next_order() -> int:
    return (Lesson.objects.aggregate(last=Max("order"))["last"] or 0) + 1


@transaction.atomic
def create_lesson(*, slug: str, edition: Edition, by: User) -> Lesson:
    lesson = Lesson.objects.create(slug=slug, order=next_order())
    save_draft(lesson=lesson, edition=edition, by=by)
    return lesson


@transaction.atomic
def move_lesson(*, lesson: Lesson, direction: str) -> None:
    lessons = list(Lesson.objects.select_for_update(no_key=True))
    for order, each in enumerate(moved(lessons, lessons.index(lesson), direction), 1):
        each.order = order
    Lesson.objects.bulk_update(lessons, ["order"])


@transaction.atomic
def revise(*, lesson: Lesson, seen: Edition, change: Callable[[set[str]], Edition], by: User) -> Merged:
    """Saves what the admin made of the edition that they had before them, on top of anyone else's work.

    `change` makes it, given the ids that no new part may have. Where both changed one field, the other's value stays.
    """
    lesson.lock()
    lesson.refresh_from_db()
    present = working_edition(lesson)
    mine = change({*lesson.drafted_ids, *lesson.published_ids(), *ids_in(present), *ids_in(seen)})
    merged = _merge(base=seen, mine=mine, theirs=present)
    if merged.with_theirs != present:
        save_draft(lesson=lesson, edition=merged.with_theirs, by=by)
    return merged


@transaction.atomic
def save_draft(*, lesson: Lesson, edition: Edition, by: User | None) -> None:
    lesson.drafted_ids = sorted({*lesson.drafted_ids, *ids_in(edition)})
    latest = lesson.publications.first()
    if not latest:
        lesson.titles = edition.titles
    lesson.save(update_fields=["drafted_ids", "titles"])
    if latest and edition == lesson.published_edition():
        Draft.objects.filter(lesson=lesson).delete()
    else:
        saved = {"content": msgspec.to_builtins(edition), "saved_by": by}
        Draft.objects.update_or_create(lesson=lesson, defaults=saved, create_defaults=saved | {"based_on": latest})


def publish_draft(*, lesson: Lesson, seen: Edition, by: User) -> bool:
    # Checking draws data, which is too slow to do while students' saves wait for the database.
    refuse_problems(seen)
    source = Publication.Source.BUILT_IN if seen == built_in_edition(lesson) else Publication.Source.EDITOR
    with transaction.atomic():
        _lock_as_seen(lesson, seen)
        Draft.objects.filter(lesson=lesson).delete()
        return publish(lesson=lesson, edition=seen, source=source, by_id=by.pk)


@transaction.atomic
def replace_draft(*, lesson: Lesson, edition: Edition, seen: Edition, by: User) -> None:
    _lock_as_seen(lesson, seen)
    Draft.objects.filter(lesson=lesson).delete()
    save_draft(lesson=lesson, edition=edition, by=by)


@transaction.atomic
def catch_up(*, lesson: Lesson, seen: Edition, by: User) -> None:
    """Takes into the draft whatever was published after it was begun. Where both changed a field, the draft stays."""
    _lock_as_seen(lesson, seen)
    draft = Draft.objects.filter(lesson=lesson).first()
    if draft and draft.based_on:
        merged = _merge(base=draft.based_on.edition, mine=seen, theirs=lesson.published_edition())
        draft.delete()
        save_draft(lesson=lesson, edition=merged.with_mine, by=by)


@transaction.atomic
def discard_draft(*, lesson: Lesson, seen: Edition) -> None:
    """A lesson that was never published goes with its draft."""
    _lock_as_seen(lesson, seen)
    Draft.objects.filter(lesson=lesson).delete()
    if not lesson.publications.exists():
        Classroom.with_previews.filter(is_preview=True, assignments__lesson=lesson).delete()
        lesson.delete()


def _merge(*, base: Edition, mine: Edition, theirs: Edition) -> Merged:
    try:
        return merge(base=base, mine=mine, theirs=theirs)
    except msgspec.ValidationError as error:  # together they removed every step, or added too many options
        raise Conflict from error


def _lock_as_seen(lesson: Lesson, seen: Edition) -> None:
    """These must not act on another admin's work unseen."""
    lesson.lock()
    lesson.refresh_from_db()
    if working_edition(lesson) != seen:
        raise Conflict
