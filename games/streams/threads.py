"""Database work for code that runs on the event loop."""

import asyncio
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any

from accounts.connections import drop_closed_connection

type Job = tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]


class Threads:
    """Each keeps a database connection. An executor would add a second future and its locks."""

    def __init__(self, count: int) -> None:
        self._unstarted = count
        self._jobs: SimpleQueue[Job] = SimpleQueue()

    def __call__[*Arguments, Result](
        self, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> asyncio.Future[Result]:
        # Started late, since threads do not survive the fork that makes a web process.
        if self._unstarted:
            self._unstarted -= 1
            Thread(target=self._serve, daemon=True).start()
        outcome: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._jobs.put((outcome, work, arguments))
        return outcome

    def _serve(self) -> None:
        while True:
            _do(*self._jobs.get())


def _do(outcome: asyncio.Future[Any], work: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    if outcome.cancelled():
        return
    try:
        drop_closed_connection()
        settle, value = outcome.set_result, work(*arguments)
    except Exception as error:
        settle, value = outcome.set_exception, error
    outcome.get_loop().call_soon_threadsafe(lambda: outcome.cancelled() or settle(value))


in_thread = Threads(3)
