"""Database work for code that runs on the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from accounts.connections import drop_closed_connection


class Threads:
    """Each thread keeps a database connection."""

    def __init__(self, count: int) -> None:
        self._pool = ThreadPoolExecutor(count)

    def __call__[*Arguments, Result](
        self, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> asyncio.Future[Result]:
        def run() -> Result:
            drop_closed_connection()
            return work(*arguments)

        return asyncio.get_running_loop().run_in_executor(self._pool, run)


in_thread = Threads(3)
