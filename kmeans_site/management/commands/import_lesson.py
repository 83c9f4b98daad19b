from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from kmeans_site.storage.preparing import prepare_database
from lessons.authoring.exchanging import KeptAsDraft, import_lesson
from lessons.authoring.problems import NotPublishable
from lessons.content.lesson_files import Unreadable, read_folder


class Command(BaseCommand):
    help = "Check the lesson in a folder, and publish it. It replaces a lesson that has the same slug."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, metavar="DIR")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        prepare_database()
        try:
            lesson, changed = import_lesson(files=read_folder(folder), folder_name=folder.resolve().name)
        except KeptAsDraft as kept:
            raise CommandError(
                f"Nothing was published. {kept.lesson.slug} is now a draft, with this to mend:\n{kept}"
            ) from kept
        except (OSError, Unreadable, NotPublishable) as error:
            raise CommandError(f"{folder} was not imported.\n{error}") from error
        self.stdout.write(f"Published {lesson.slug}." if changed else f"{lesson.slug} is already up to date.")
