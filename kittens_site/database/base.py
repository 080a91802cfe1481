"""Django's Postgres backend, which stops asking a silent server for a moment."""

import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base

REST_SECONDS = 2


class DatabaseWrapper(base.DatabaseWrapper):
    # For the whole process: if every request waited out the timeout, their queue would only grow.
    _resting_until = 0.0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if time.monotonic() < DatabaseWrapper._resting_until:
            raise psycopg.OperationalError("connection timed out a moment ago")
        try:
            return super().get_new_connection(conn_params)
        except psycopg.errors.ConnectionTimeout:
            DatabaseWrapper._resting_until = time.monotonic() + REST_SECONDS
            raise
