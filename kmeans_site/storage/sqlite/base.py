"""Django's SQLite backend, with writers taking turns through a file lock.

SQLite makes a blocked writer sleep and try again, for up to 100 ms at a time, so under load one worker
starves while the database stands idle.
"""

import os
import time

from django.db import OperationalError
from django.db.backends.sqlite3 import base
from filelock import lock_descriptor, unlock_descriptor


class DatabaseWrapper(base.DatabaseWrapper):
    # The file stays open with the connection. A FileLock would open it for each turn, at a tenth of a save's cost.
    _lock_file: int | None = None
    _has_turn = False

    def _take_turn(self) -> None:
        if self._lock_file is None:
            self._lock_file = os.open(f"{self.settings_dict['NAME']}-turn", os.O_RDWR | os.O_CREAT, 0o600)
        deadline = time.monotonic() + self.settings_dict["OPTIONS"]["timeout"]
        while not lock_descriptor(self._lock_file, blocking=False):
            if time.monotonic() > deadline:
                raise OperationalError("Another process has held the write lock for too long.")
            time.sleep(0.0005)
        self._has_turn = True

    def _end_turn(self) -> None:
        if self._has_turn and self._lock_file is not None:
            unlock_descriptor(self._lock_file)
        self._has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        self._take_turn()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        # Django returns to autocommit after every transaction, however it ended.
        self._end_turn()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        self._end_turn()
        if self._lock_file is not None:
            os.close(self._lock_file)
            self._lock_file = None
        super()._close()  # type: ignore[misc]
