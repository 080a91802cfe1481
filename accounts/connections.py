"""Long-lived database connections, which must outlast a restart of Postgres."""

import select
import threading
from typing import Any

from django.db import connections

_thread = threading.local()


def run(statement: str, parameters: Any = None) -> list[Any]:
    """The rows of a statement that runs often, as one of a fixed few."""
    database = connections["default"]
    database.ensure_connection()
    # A cursor that repeats its statement keeps its adapters, which halves psycopg's work.
    cursors = _thread.__dict__
    cursor = cursors.get(statement)
    if cursor is None or cursor.connection is not database.connection:
        with database.wrap_database_errors:
            cursor = cursors[statement] = database.create_cursor()
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    wrap(cursor).execute(statement, parameters)
    rows: list[Any] = cursor.fetchall()
    return rows


def drop_closed_connection(**kwargs: Any) -> None:
    """Let go of this thread's connection if Postgres has closed it, without a round trip."""
    database = connections["default"]
    if database.connection is None or database.in_atomic_block:
        return
    if not database.connection.closed:
        # An idle connection has something to read only when the server is saying goodbye.
        waiting = select.poll()
        waiting.register(database.connection.fileno(), select.POLLIN)
        if not waiting.poll(0):
            return
    database.close()
