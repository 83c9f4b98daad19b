"""Heavy work says so before it loads or writes anything.

In a web worker that stops the request, and the server runs it again from the start in a process kept for such work.
Anywhere else, as in a command or a test, nothing happens.
"""

from contextvars import ContextVar
from enum import IntEnum


class Weight(IntEnum):
    LIGHT = 0  # takes less time than handing it over would
    HEAVY = 1
    HUGE = 2  # apart from heavy work, so that one giant table does not keep a class's small ones waiting


class TooHeavy(Exception):
    def __init__(self, weight: Weight) -> None:
        self.weight = weight


heaviest_allowed = ContextVar("heaviest_allowed", default=Weight.HUGE)


def weigh(size: float, *, heavy: float = 30_000, huge: float = 1_000_000) -> None:
    """The default bounds are for the bytes of a table that is read or written cell by cell."""
    weight = Weight((size > heavy) + (size > huge))
    if weight > heaviest_allowed.get():
        raise TooHeavy(weight)
