"""Long work runs in a process of its own at low priority, so that it never slows other students' saves.

This module is imported there too, so it needs nothing of Django.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import TypeVar

R = TypeVar("R")

# For each worker of the server. Fewer than its threads, so that waiting never takes them all.
MOST_WAITING = 32
_places = threading.BoundedSemaphore(MOST_WAITING)
_starting = threading.Lock()


class Busy(Exception):
    pass


def run(job: Callable[..., R], *args: object, is_huge: bool = False) -> R:
    """Huge jobs have a queue of their own, or one of them would keep a whole class waiting."""
    if not _places.acquire(blocking=False):
        raise Busy
    try:
        with _starting:
            future = _pool(is_huge).submit(job, *args)
        return future.result()
    except BrokenProcessPool:
        _pool.cache_clear()  # it was killed, perhaps for its memory; the next job starts another
        raise Busy from None
    finally:
        _places.release()


@cache
def _pool(is_huge: bool) -> ProcessPoolExecutor:
    # BLAS would start a thread for every core, at normal priority, as soon as numpy loads.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    # Ctrl+C reaches every process of a terminal, and Python's own handler would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
