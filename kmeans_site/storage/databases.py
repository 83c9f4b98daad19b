"""The settings of the two databases."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ

from kmeans_site.errors import BadSetting
from kmeans_site.storage.data_folder import DATABASE_FILE

CONNECTIONS_PER_WORKER = 10


def sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "kmeans_site.storage.sqlite",
        "NAME": folder / DATABASE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL syncs every commit, so that an acknowledged save survives a power cut.
            # The log has room for a huge table, so that storing one sets off no checkpoint under the write lock.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA wal_autocheckpoint=6000",
            # A deferred transaction that reads and then writes fails as "locked" without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    given = _parse(url)
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise BadSetting("DATABASE_URL needs the extra named postgres. See docs/deployment.md for how to install it.")
    options = {
        # Without these, a database that has dropped off the network holds a request for a quarter of an hour.
        "connect_timeout": 5,
        "tcp_user_timeout": 15_000,
        "keepalives_idle": 10,
        # The pool's retries grow minutes apart. If it gives up early, the next request tries afresh.
        "pool": {"min_size": 1, "max_size": CONNECTIONS_PER_WORKER, "timeout": 5, "reconnect_timeout": 2},
    }
    return given | {"ENGINE": "kmeans_site.storage.postgresql", "OPTIONS": options | given.get("OPTIONS", {})}


def _parse(url: str) -> dict[str, Any]:
    try:
        given = environ.Env.db_url_config(url) if url.startswith(("postgres://", "postgresql://")) else {}
    except ValueError:
        given = {}
    if not given.get("NAME"):
        raise BadSetting("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME.")
    return dict(given)
