"""SQLite's writers take turns."""

import time

import pytest
from django.db import OperationalError

from kmeans_site.storage import databases
from kmeans_site.storage.sqlite.base import DatabaseWrapper, Turn
from lessons.weight import Weight, heaviest_allowed


def test_a_huge_write_that_waits_for_another_lets_a_save_through(tmp_path, django_db_blocker):
    options = databases.sqlite(tmp_path) | {"TIME_ZONE": None, "AUTOCOMMIT": True, "CONN_HEALTH_CHECKS": False}
    options["OPTIONS"]["timeout"] = 0.05
    database, other_huge_write = DatabaseWrapper(options), Turn(f"{options['NAME']}-huge-turn")

    def write(weight):
        token = heaviest_allowed.set(weight)
        try:
            database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
            database.cursor().execute(f"CREATE TABLE {weight.name} (x)")
            database.commit()
            database.set_autocommit(True)
        finally:
            heaviest_allowed.reset(token)

    with django_db_blocker.unblock():
        other_huge_write.take(time.monotonic())
        with pytest.raises(OperationalError, match="too long"):
            write(Weight.HUGE)
        write(Weight.LIGHT)
        other_huge_write.close()
        write(Weight.HUGE)
        assert database.introspection.table_names() == ["HUGE", "LIGHT"]
        database.close()
