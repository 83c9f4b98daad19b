"""Django's SQLite backend, with writers taking turns through a file lock.

SQLite makes a blocked writer sleep and try again, for up to 100 ms at a time, so under load one worker
starves while the database stands idle.
"""

import os
import sqlite3
import time
from contextlib import suppress
from functools import cached_property

from django.db import OperationalError
from django.db.backends.sqlite3 import base
from filelock import lock_descriptor, unlock_descriptor

from lessons.weight import Weight, heaviest_allowed


class Turn:
    """Its file stays open. A FileLock would open it for each turn, at a tenth of a save's cost."""

    def __init__(self, path: str) -> None:
        self.path, self.is_mine = path, False
        self._file: int | None = None

    def take(self, deadline: float) -> None:
        if self._file is None:
            self._file = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600)
        while not lock_descriptor(self._file, blocking=False):
            if time.monotonic() > deadline:
                raise OperationalError("Another process has held the write lock for too long.")
            time.sleep(0.0005)
        self.is_mine = True

    def end(self) -> None:
        if self.is_mine and self._file is not None:
            unlock_descriptor(self._file)
        self.is_mine = False

    def close(self) -> None:
        self.end()
        if self._file is not None:
            os.close(self._file)
            self._file = None


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def _turn(self) -> Turn:
        return Turn(f"{self.settings_dict['NAME']}-turn")

    @cached_property
    def _huge_turn(self) -> Turn:
        """Huge writes queue for this first, so that the waiting saves get in between one and the next."""
        return Turn(f"{self.settings_dict['NAME']}-huge-turn")

    def _start_transaction_under_autocommit(self) -> None:
        deadline = time.monotonic() + self.settings_dict["OPTIONS"]["timeout"]
        try:
            if heaviest_allowed.get(None) == Weight.HUGE:
                self._huge_turn.take(deadline)
            self._turn.take(deadline)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turns()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        if self._huge_turn.is_mine:
            # A checkpoint now, or a save would do it while holding the lock. If it fails, the commit still stands.
            self._turn.end()
            with suppress(sqlite3.Error, OperationalError):
                self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
                # SQLite syncs the copy only if no save came meanwhile, which is likelier in this short second round.
                self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
                # The log starts afresh only once it is copied whole.
                self._turn.take(time.monotonic() + 1)
                self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _end_turns(self) -> None:
        self._turn.end()
        self._huge_turn.end()

    def _set_autocommit(self, autocommit: bool) -> None:
        # Django returns to autocommit after every transaction, however it ended.
        self._end_turns()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        self._turn.close()
        self._huge_turn.close()
        super()._close()  # type: ignore[misc]
