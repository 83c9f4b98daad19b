"""Each worker shows that it is alive, since one that has frozen may hold the write lock."""

import asyncio
import os
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

# Counted in checks and not by the clock, or a laptop that woke from sleep would find every worker frozen.
MOST_MISSED = 8


def _file(pid: int) -> Path:
    return Path(tempfile.gettempdir(), f"alive-{pid}")


async def keep_beating() -> None:
    while True:
        _file(os.getpid()).touch()
        await asyncio.sleep(0.5)


def after_the_first_beat(then: Callable[[], None]) -> None:
    while not any(Path(tempfile.gettempdir()).glob("alive-*")):
        time.sleep(0.02)
    then()


class Heartbeats:
    def __init__(self) -> None:
        self._times_seen = Counter[tuple[int, int]]()

    def frozen(self, pids: Iterable[int]) -> list[int]:
        """To be called once a second."""
        beats = []
        for pid in pids:
            with suppress(FileNotFoundError):  # it is still starting
                beats.append((pid, _file(pid).stat().st_mtime_ns))
        self._times_seen = Counter({beat: self._times_seen[beat] + 1 for beat in beats})
        return [pid for (pid, _beat), count in self._times_seen.items() if count > MOST_MISSED]
