"""What happens before serving. Any number of servers may do it at once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from kmeans_site.models import SharedKey
from kmeans_site.storage.backups.archive import back_up_before_upgrade
from kmeans_site.storage.data_folder import locked
from kmeans_site.storage.schema import applied_migrations, known_migrations
from lessons.content.publishing import render_outdated_wordings
from lessons.content.seeds import load_seeds
from lessons.lab.tables import load_built_in_tables

ADVISORY_LOCK = int.from_bytes(b"kmeans")


@contextmanager
def preparing_lock() -> Iterator[None]:
    """Wait for any other process that is preparing this folder or this database. It does not nest."""
    with locked(settings.DATA_DIR):
        if connection.vendor == "sqlite":
            yield
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


def prepare_database() -> None:
    """Bring the schema and the built-in lessons up to date. Running it twice changes nothing."""
    with preparing_lock():
        _migrate()
        load_seeds(settings.SEEDS_DIR)
        render_outdated_wordings()
        load_built_in_tables()


def _migrate() -> None:
    applied, known = applied_migrations(), known_migrations()
    apps = {app for app, _name in known}
    if any(app in apps for app, _name in applied - known):
        raise CommandError("A newer release has upgraded this database. Install it, or restore an older backup.")
    if known - applied:
        if applied and connection.vendor == "sqlite":
            back_up_before_upgrade()
        call_command("migrate", interactive=False, verbosity=0)


def shared_secret_key() -> str:
    """Servers with keys of their own would end one another's sessions, so all take the key of the first."""
    if connection.vendor == "postgresql" and not os.environ.get("SECRET_KEY"):
        return SharedKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})[0].value
    return str(settings.SECRET_KEY)
