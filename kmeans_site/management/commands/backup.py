from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from kmeans_site.storage.backups.archive import back_up
from kmeans_site.storage.preparing import preparing_lock


class Command(BaseCommand):
    help = "Write everything to one file. The server may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with preparing_lock():  # never halfway through an upgrade
                back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {file}. It holds student records and the secret key, so keep it private.")
