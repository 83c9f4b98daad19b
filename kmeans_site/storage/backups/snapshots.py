"""The whole database as one file, taken at one instant while others write, and put back."""

import os
import shutil
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from kmeans_site.storage.data_folder import put_in_place


def take(path: Path) -> None:
    if connection.vendor == "sqlite":
        # Unlike a copy of the pages, this leaves out whatever deleted rows left behind.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
    else:
        _run("pg_dump", "--format=custom", "--compress=0", f"--file={path}")


def put_back(path: Path) -> None:
    """Into a database that has no tables. It gets all of the snapshot or none."""
    if connection.vendor == "sqlite":
        connection.close()
        put_in_place(path, Path(connection.settings_dict["NAME"]))
    else:
        _run("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(path))


def _run(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise CommandError(f"This needs {program}, from PostgreSQL's client programs (postgresql-client on Debian).")
    (_psql, *server, name), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = [program, *server, "--no-password", f"--dbname={name}", *arguments]
    done = subprocess.run(command, env={**os.environ, **(secrets or {})}, capture_output=True, errors="replace")
    if done.returncode:
        raise CommandError(f"{program} failed:\n{done.stderr.strip()}")
