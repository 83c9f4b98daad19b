from typing import Any

from django.core.management.base import BaseCommand

from kmeans_site.storage.preparing import prepare_database


class Command(BaseCommand):
    help = "Bring the database and its built-in lessons up to date, as `serve` does at every start."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        self.stdout.write("The lessons are up to date.")
