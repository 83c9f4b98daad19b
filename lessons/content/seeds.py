"""The built-in lessons, which follow their files until an admin makes them their own."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import transaction

from lessons.content.edition import Edition
from lessons.content.lesson_files import DEFINITION, from_files, read_folder
from lessons.content.models import Lesson, Publication
from lessons.content.publishing import publish


def load_seeds(folder: Path) -> list[str]:
    """Load every lesson in the folder, and return the slugs of those that changed."""
    return [path.parent.name for path in sorted(folder.glob(f"*/{DEFINITION}")) if load_lesson(path.parent)]


def load_lesson(folder: Path) -> bool:
    files = read_folder(folder)
    digest = hashlib.sha256(b"\0".join(files.values())).hexdigest()
    if Lesson.objects.filter(slug=folder.name, seed_digest=digest).exists():
        return False
    heading, edition = from_files(files, folder_name=folder.name)
    with transaction.atomic():
        lesson, created = Lesson.objects.select_for_update(no_key=True).get_or_create(slug=folder.name)
        if not (created or lesson.seed_digest):
            return False  # An admin gave this name to a lesson before it was built in.
        if created or lesson.order == lesson.seed_order:
            lesson.order = lesson.seed_order = heading.order or 0
        lesson.seed_digest = digest
        lesson.save()
        if _is_edited(lesson):
            return False
        return publish(lesson=lesson, edition=edition, source=Publication.Source.BUILT_IN)


def _is_edited(lesson: Lesson) -> bool:
    return lesson.publications.values_list("source", flat=True).first() not in (None, Publication.Source.BUILT_IN)


def built_in_edition(lesson: Lesson) -> Edition | None:
    """As this release has it."""
    folder = settings.SEEDS_DIR / lesson.slug
    return _edition_in(folder, lesson.seed_digest) if lesson.seed_digest and folder.is_dir() else None


def built_in_not_taken(lesson: Lesson) -> Edition | None:
    """This release's edition, if an admin's edits have kept it from ever being published."""
    edition = built_in_edition(lesson) if _is_edited(lesson) else None
    return None if not edition or any(each.edition == edition for each in lesson.publications.all()) else edition


@cache
def _edition_in(folder: Path, _digest: str) -> Edition:
    """The digest changes whenever the files do."""
    return from_files(read_folder(folder), folder_name=folder.name)[1]
