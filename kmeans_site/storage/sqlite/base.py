"""Django's SQLite backend, with writers taking turns through a file lock.

SQLite makes a blocked writer sleep and try again, for up to 100 ms at a time, so under load one worker
starves while the database stands idle.
"""

from functools import cached_property

from django.db import OperationalError
from django.db.backends.sqlite3 import base
from filelock import BaseFileLock, FileLock, Timeout


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def _turn(self) -> BaseFileLock:
        return FileLock(f"{self.settings_dict['NAME']}-turn", mode=0o600, thread_local=False)

    def _start_transaction_under_autocommit(self) -> None:
        try:
            self._turn.acquire(self.settings_dict["OPTIONS"]["timeout"], poll_interval=0.0005)
        except Timeout:
            raise OperationalError("Another process has held the write lock for too long.") from None
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._turn.release()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        # Django returns to autocommit after every transaction, however it ended.
        self._turn.release()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        self._turn.release()
        super()._close()  # type: ignore[misc]
