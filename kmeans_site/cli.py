"""The `kmeans-classroom` command, which is also `manage.py`."""

import io
import os
import sys
from importlib.metadata import version

from django.core.management import ManagementUtility, get_commands, load_command_class

from kmeans_site.errors import exit_on_admins_errors
from kmeans_site.storage.data_folder import data_folder


class Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        own = sorted(name for name, app in get_commands().items() if app == "kmeans_site")
        lines = [f"  {name:15}{self.fetch_command(name).help}" for name in [*own, "changepassword"]]
        more = f"`{self.prog_name} help COMMAND` gives its options, and `help --commands` adds Django's own commands."
        return "\n".join([f"Usage: {self.prog_name} COMMAND", "", *lines, "", more])


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("kmeans-classroom"))
        return
    # Windows writes redirected output in its code page, which may lack the letters of a name or a path.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "kmeans_site.settings"
    # In this process and in each that it starts, BLAS would keep a thread spinning on every core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # On Linux, each thread of a worker would keep for itself the most memory that it has ever used.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    # Student records are for the account that runs the server alone.
    os.umask(0o077)
    is_serving = sys.argv[1:2] == ["serve"]
    # Settings load before options are parsed, and the demo must never open the real database.
    if is_serving and "--demo" in sys.argv:
        os.environ["KMEANS_DATA_DIR"] = str(data_folder() / "demo")
        os.environ.pop("DATABASE_URL", None)
    with exit_on_admins_errors():
        if is_serving:  # without the apps, which Django's own way to a command loads
            load_command_class("kmeans_site", "serve").run_from_argv(sys.argv)
        else:
            Utility().execute()
