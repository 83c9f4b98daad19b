import os
import socket
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from kmeans_site.serving.server import run_server
from kmeans_site.serving.static_files import collect_if_changed
from kmeans_site.storage.preparing import prepare_database, preparing_lock, share_secret_key
from lessons.accounts.invitations import invite_first_admin
from lessons.accounts.network import LISTENING_VARIABLE, addresses_for_others, is_loopback, url_host
from lessons.demo.classroom import open_demo

EVERY_INTERFACE = ("0.0.0.0", "::")
PLAIN_HTTP = """This is plain HTTP, which is enough for a lesson in one room. Staff can sign in only on this computer.
Homework and graded use need HTTPS and a fixed address: see docs/deployment.md."""


class Command(BaseCommand):
    help = "Prepare whatever is missing, then serve."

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
        self.stdout.write(f"Preparing {settings.DATA_DIR} ...")
        self.stdout.flush()
        prepare_database()
        with preparing_lock():
            share_secret_key()
            collect_if_changed()
            self.welcome(address, port, demo=demo)
        os.environ[LISTENING_VARIABLE] = address
        run_server(address, port, workers)

    def welcome(self, address: str, port: int, *, demo: bool) -> None:
        here = f"http://{'127.0.0.1' if address in EVERY_INTERFACE else url_host(address)}:{port}"
        site = f"https://{settings.ALLOWED_HOSTS[0].lstrip('.')}" if settings.TRUSTED_PROXIES else here
        lines = [f"k-means Classroom is at {site}/"]
        if settings.TRUSTED_PROXIES:
            lines.append(f"The proxy reaches it at {here}/")
        elif not is_loopback(address):
            if address in EVERY_INTERFACE and (shared := addresses_for_others()):
                lines.append(f"Other devices on this network use http://{shared[0]}:{port}/")
            lines.append(PLAIN_HTTP)
        if demo:
            lines.append(open_demo().instructions())
        elif link := invite_first_admin():
            lines.append(f"Create the first admin with this link, which works once:\n  {site}{link}")
        self.stdout.write("\n" + "\n\n".join([*lines, "Stop with Ctrl+C."]))
        self.stdout.flush()


def free_address(host: str, port: int) -> str:
    """Granian shares a busy port without complaint, which would split a class between two servers."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port} ({error}). Try another --port.") from error
