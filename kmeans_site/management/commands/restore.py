from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from kmeans_site.storage.backups.archive import restore
from kmeans_site.storage.preparing import preparing_lock


class Command(BaseCommand):
    help = "Put a backup into an empty data folder, or an empty PostgreSQL database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with preparing_lock():
                restore(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from error
        self.stdout.write(f"Restored {file}. Start the server with `serve`.")
