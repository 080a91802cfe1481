"""Best-effort word to other processes that something changed.

A hint is sent after its transaction commits, and never fails the change. A lost one is made up for
by the sweep, and by streams rechecking at each heartbeat.
"""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import batched
from typing import Any

from celery import current_app
from django.db import transaction

from accounts.connections import drop_closed_connection, run

CHANNEL = "kittens"
# NOTIFY takes payloads of under 8,000 bytes.
_TOPICS_PER_NOTIFY = 100

logger = logging.getLogger(__name__)


class Courier[Hint]:
    """Sends hints at once or, after `start`, in batches from a thread that no request waits for."""

    def __init__(self, send: Callable[[list[Hint]], None], gather_seconds: float) -> None:
        self._send, self._gather_seconds = send, gather_seconds
        self._waiting: dict[Hint, None] = {}
        self._changed = threading.Condition()
        self._started = False

    def start(self) -> None:
        self._started = True
        threading.Thread(target=self._run, daemon=True, name="hints").start()

    def post(self, hint: Hint) -> None:
        if not self._started:
            self._deliver([hint])
            return
        with self._changed:
            self._waiting[hint] = None
            self._changed.notify()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                batch, self._waiting = [*self._waiting], {}
            self._deliver(batch)
            time.sleep(self._gather_seconds)

    def _deliver(self, batch: list[Hint]) -> None:
        try:
            drop_closed_connection()
            self._send(batch)
        except Exception as error:
            logger.warning("A hint was lost: %s", error)


def _notify(topics: list[str]) -> None:
    for some in batched(topics, _TOPICS_PER_NOTIFY, strict=False):
        run("SELECT pg_notify(%s, %s)", [CHANNEL, " ".join(some)])


def _send_tasks(tasks: list[tuple[str, tuple[Any, ...]]]) -> None:
    for name, arguments in tasks:
        current_app.send_task(name, arguments, retry=False)


_topics = Courier(_notify, gather_seconds=0.02)
_tasks = Courier(_send_tasks, gather_seconds=0)


def send_in_the_background() -> None:
    _topics.start()
    _tasks.start()


def announce(kind: str, key: object) -> None:
    """Tell the streams of every web process to look again.

    The kinds, with their keys: `match` (id and version, as `ID@VERSION`), `chat` (a match's id),
    `seats` (a player who sat down or left) and `access` (a player whose credentials changed).
    """
    transaction.on_commit(partial(_topics.post, f"{kind}:{key}"))


def wake(task: str, *arguments: str | int) -> None:
    """Ask a worker to run a task now, rather than at its next sweep."""
    transaction.on_commit(partial(_tasks.post, (task, arguments)))
