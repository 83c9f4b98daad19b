"""Requests wait in lanes. Waiting holds no thread, has a deadline, and gives each sender one place at a time."""

import asyncio
import logging
import os
import signal
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AsyncExitStack
from functools import cached_property
from multiprocessing import get_context
from typing import Any
from weakref import WeakValueDictionary

from kmeans_site.serving.memory import give_back_memory
from kmeans_site.serving.processes import start_heavy_process

LONGEST_RUN_SECONDS = 120
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # on Windows, every signal kills

logger = logging.getLogger(__name__)


class NoTurn(Exception):
    """The deadline passed before the work began, so nothing was done."""


class Lane:
    """Of threads in this worker."""

    def __init__(self, *, width: int, longest_wait: float) -> None:
        self.width, self.longest_wait = width, longest_wait
        self._places = asyncio.Semaphore(width)
        self._senders = WeakValueDictionary[Hashable, asyncio.Lock]()

    @cached_property
    def executor(self) -> Executor:
        return ThreadPoolExecutor(self.width)

    async def run[R](self, sender: Hashable, job: Callable[..., R], *args: Any) -> R:
        """A sender's next request joins the queue only when the last is done. None is a sender without a name."""
        async with AsyncExitStack() as turn:
            try:
                async with asyncio.timeout(self.longest_wait):
                    if sender is not None:
                        await turn.enter_async_context(self._senders.setdefault(sender, asyncio.Lock()))
                    await turn.enter_async_context(self._places)
            except TimeoutError:
                raise NoTurn from None
            return await self._start(job, *args)

    async def _start[R](self, job: Callable[..., R], *args: Any) -> R:
        loop = asyncio.get_running_loop()
        deadline = loop.call_later(LONGEST_RUN_SECONDS, self._give_up)
        try:
            return await loop.run_in_executor(self.executor, job, *args)
        finally:
            deadline.cancel()

    def _give_up(self) -> None:
        """A thread cannot be stopped, and it may hold a lock. The server starts another worker."""
        logger.error("A request ran for %d seconds, so its worker is ended.", LONGEST_RUN_SECONDS)
        os._exit(1)


def _leaving_no_memory[R](job: Callable[..., R], *args: Any) -> R:
    try:
        return job(*args)
    finally:
        give_back_memory()


class ProcessLane(Lane):
    """Of one process. It starts with a request, and ends when it has been idle, which gives its memory back."""

    def __init__(self, *, longest_wait: float, longest_idle: float) -> None:
        super().__init__(width=1, longest_wait=longest_wait)
        self.longest_idle = longest_idle
        self._pid: int | None = None
        self._ending: asyncio.TimerHandle | None = None

    @cached_property
    def executor(self) -> Executor:
        return ProcessPoolExecutor(1, get_context("spawn"), start_heavy_process)

    async def _start[R](self, job: Callable[..., R], *args: Any) -> R:
        if self._ending:
            self._ending.cancel()
            self._ending = None
        try:
            self._pid = self._pid or await super()._start(os.getpid)
            return await super()._start(_leaving_no_memory, job, *args)
        except BrokenProcessPool:
            logger.error("The process for large jobs was killed, perhaps for its memory.")
            self._end()
            raise
        finally:
            self._ending = asyncio.get_running_loop().call_later(self.longest_idle, self._end)

    def end_if_idle(self, *, for_seconds: float) -> None:
        """Sooner than it would have, because its memory is wanted."""
        if self._ending and self._pid:
            idle_since = self._ending.when() - self.longest_idle
            if asyncio.get_running_loop().time() - idle_since >= for_seconds:
                self._ending.cancel()
                self._end()

    def _end(self) -> None:
        self.executor.shutdown(wait=False)
        self._pid = None
        del self.executor

    def _give_up(self) -> None:
        if self._pid is None:
            super()._give_up()
        else:
            logger.error("A request ran for %d seconds, so its process is ended.", LONGEST_RUN_SECONDS)
            os.kill(self._pid, KILL)
