import errno
import os
import socket
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from filelock import FileLock, Timeout

from kmeans_site.serving.processes import end_with_the_parent, prepare
from kmeans_site.serving.server import run_server, temporary_folder
from lessons.accounts.network import LISTENING_VARIABLE


class Command(BaseCommand):
    """This process only watches the workers, so it never loads the apps. They would double its memory."""

    help = "Prepare whatever is missing, then serve."
    requires_system_checks = []  # they are part of preparing

    def add_arguments(self, parser: CommandParser) -> None:
        # The data folder is chosen from the literal word --demo, before this parser runs.
        parser.allow_abbrev = False
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices connect")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 4))
        parser.add_argument("--demo", action="store_true", help="serve a demo class from its own data folder")

    def handle(self, *args: Any, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        address = free_address(host, port)
        # The port stays free while a server prepares, which is just when someone starts it again.
        try:
            claim = FileLock(temporary_folder(address, port).with_suffix(".lock")).acquire(blocking=False)
        except Timeout:
            raise in_use(port) from None
        with claim:
            self.serve(address, port, workers, demo)

    def serve(self, address: str, port: int, workers: int, demo: bool) -> None:
        self.say(f"Preparing {settings.DATA_DIR} ...")
        try:
            with ProcessPoolExecutor(1, get_context("spawn"), end_with_the_parent) as preparing:
                secret_key, welcome = preparing.submit(prepare, address, port, demo).result()
        except KeyboardInterrupt:
            sys.exit("Stopped before it was ready. Nothing is lost, and the next start goes on from here.")
        # The workers load the settings afresh, from the environment.
        os.environ[LISTENING_VARIABLE] = address
        if secret_key != settings.SECRET_KEY:
            os.environ["SECRET_KEY"] = secret_key
        run_server(address, port, workers, lambda: self.say(f"\n{welcome}"))
        self.say("Stopped.")

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def in_use(port: int) -> CommandError:
    hint = "Is k-means Classroom already running in another window? Try another --port if not."
    return CommandError(f"Port {port} is in use. {hint}")


def free_address(host: str, port: int) -> str:
    """Granian shares a busy port without complaint, which would split a class between two servers."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise in_use(port) from error
        raise CommandError(f"Cannot listen on {host}:{port} ({error}). Try another --port.") from error
