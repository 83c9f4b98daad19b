"""Django's PostgreSQL backend, with a pool that gets over a restart of the database at once.

The pool's own health check finds dead connections one by one, and sleeps longer after each.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if self.pool:
            try:
                self.pool.check_connection(connection)
            except psycopg.OperationalError:
                self.pool.putconn(connection)
                self.pool.drain()
                return super().get_new_connection(conn_params)
        return connection
