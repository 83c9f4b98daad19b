"""Makes everything ready for the workers, and words what `serve` prints."""

from django.conf import settings
from django.core.management import BaseCommand

from kmeans_site.serving.static_files import collect_if_changed
from kmeans_site.storage.preparing import prepare_database, preparing_lock, shared_secret_key
from lessons.accounts.invitations import invite_first_admin
from lessons.accounts.network import addresses_for_others, is_loopback, url_host
from lessons.demo.classroom import open_demo

EVERY_INTERFACE = ("0.0.0.0", "::")
PLAIN_HTTP = """This is plain HTTP, which is enough for a lesson in one room. Staff can sign in only on this computer.
Homework and graded use need HTTPS and a fixed address: see docs/deployment.md."""


def open_school(address: str, port: int, demo: bool) -> tuple[str, str]:
    """Gives the workers' secret key, and the welcome."""
    BaseCommand().check()
    prepare_database()
    with preparing_lock():
        settings.SECRET_KEY = shared_secret_key()
        collect_if_changed()
        return settings.SECRET_KEY, _welcome(address, port, demo)


def _welcome(address: str, port: int, demo: bool) -> str:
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
    return "\n\n".join([*lines, "Stop with Ctrl+C."])
