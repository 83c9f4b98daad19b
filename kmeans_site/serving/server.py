"""Runs the workers, and replaces those that die or freeze."""

import logging
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

from django.conf import settings
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server
from granian.server.common import AbstractServer

from kmeans_site.serving.heartbeats import Heartbeats, after_the_first_beat
from kmeans_site.serving.processes import start_worker

logger = logging.getLogger(__name__)


def run_server(address: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    server = Server(
        "kmeans_site",
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        workers=workers,
        backlog=4096,
        # This counts open connections, and every student's browser keeps a few.
        backpressure=8192,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    server.main_loop_interrupt = Watch(server)
    with _as_temporary(temporary_folder(address, port)):
        threading.Thread(target=after_the_first_beat, args=[when_ready], daemon=True).start()
        server.serve(target_loader=start_worker, wrap_loader=False)


def temporary_folder(address: str, port: int) -> Path:
    return Path(settings.DATA_DIR, f"temporary-{crc32(address.encode()):x}-{port}")


@contextmanager
def _as_temporary(folder: Path) -> Iterator[None]:
    """Waiting bodies hold students' records. What a crash leaves here stays private, and goes at the next start."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    tempfile.tempdir = os.environ["TMPDIR"] = str(folder)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)


class Watch(threading.Event):
    """Granian's main loop is one wait for this event, which is set when a worker dies or a signal comes."""

    def __init__(self, server: AbstractServer[Any]) -> None:
        super().__init__()
        self.server, self.heartbeats = server, Heartbeats()

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        # In short waits, also because on Windows Python handles Ctrl+C only between them.
        while not super().wait(1):
            processes = {worker.inner.pid: worker.inner for worker in self.server.wrks}
            for pid in self.heartbeats.frozen(processes):
                logger.error("Worker %d has frozen, and is replaced.", pid)
                processes[pid].kill()
        # Granian would exit if a worker that it had just replaced died too. Only slow it down.
        if self.server.respawned_wrks and not self.server.interrupt_signal:
            self.server.respawned_wrks.clear()
            time.sleep(0.5)
        return True
