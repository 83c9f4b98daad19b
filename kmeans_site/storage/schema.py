"""How a database's migrations compare with this release's."""

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).disk_migrations)
