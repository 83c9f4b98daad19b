from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand

from kmeans_site.storage.preparing import prepare_database
from lessons.attempts.models import Attempt
from lessons.attempts.progress import rebuild


class Command(BaseCommand):
    help = "Work out everyone's progress again from their moves and answers. No score falls."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        count = raised = 0
        named = Attempt.objects.values_list("assignment__classroom__name", "assignment__lesson__slug", "member__name")
        for attempt_id in Attempt.objects.values_list("pk", flat=True):
            with suppress(Attempt.DoesNotExist):  # it has been erased meanwhile
                if rebuild(attempt_id):
                    self.stdout.write(f"Raised: {' / '.join(named.get(pk=attempt_id))}")
                    raised += 1
                count += 1
        self.stdout.write(f"Attempts rebuilt: {count}. Scores raised: {raised}.")
