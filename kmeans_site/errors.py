"""Errors that are for the admin to mend, and are no fault of the program."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError


class BadSetting(Exception):
    """Django holds ImproperlyConfigured back and carries on without settings, which hides the cause."""


def outage_behind(error: BaseException | None) -> BaseException | None:
    """A full disk or an unreachable database, even where another error was raised in its place."""
    while error is not None:
        if isinstance(error, OperationalError | InterfaceError):
            return error
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return error
        error = error.__cause__ or error.__context__
    return None


@contextmanager
def exit_on_admins_errors() -> Iterator[None]:
    """With one line, where a traceback would suggest a fault of the program."""
    try:
        yield
    except BadSetting as error:
        sys.exit(str(error))
    except Exception as error:
        if (outage := outage_behind(error)) and "--traceback" not in sys.argv:
            hint = " Is PostgreSQL running where DATABASE_URL says?" if os.environ.get("DATABASE_URL") else ""
            sys.exit(f"The data cannot be read or written ({outage}).{hint}")
        raise
