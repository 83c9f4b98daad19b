from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from kmeans_site.storage.preparing import prepare_database
from lessons.authoring.exchanging import export_lesson
from lessons.content.models import Lesson


class Command(BaseCommand):
    help = "Write a lesson's published version into a folder, in the format of the built-in lessons."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("folder", type=Path, metavar="DIR")

    def handle(self, *args: Any, slug: str, folder: Path, **options: Any) -> None:
        prepare_database()
        lessons = {lesson.slug: lesson for lesson in Lesson.objects.published()}
        if slug not in lessons:
            raise CommandError(f"No published lesson is called {slug}. There are: {', '.join(lessons)}.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, content in export_lesson(lessons[slug]).items():
                (folder / name).write_bytes(content)
        except OSError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Exported {slug} to {folder}.")
