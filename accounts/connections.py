"""Long-lived database connections, which must outlast a restart of Postgres."""

import select
from typing import Any

from django.db import connections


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
