import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from kmeans_site.storage.preparing import prepare_database, preparing_lock
from lessons.accounts.models import User
from lessons.demo.classroom import DEFAULT_STUDENTS, MAX_STUDENTS, create_demo


class Command(BaseCommand):
    help = "Fill an empty data folder with a demo class of simulated students."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--students", type=int, default=DEFAULT_STUDENTS, metavar="N")
        parser.add_argument("--json", action="store_true", help="print the accounts as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 0 <= options["students"] <= MAX_STUDENTS:
            raise CommandError(f"--students must be from 0 to {MAX_STUDENTS}.")
        prepare_database()
        with preparing_lock():
            if User.objects.exists():
                raise CommandError("This data folder already holds data. Set KMEANS_DATA_DIR to an empty one.")
            demo = create_demo(students=options["students"])
        self.stdout.write(json.dumps(demo.as_json()) if options["json"] else demo.instructions())
