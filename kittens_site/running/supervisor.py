"""Keeping children running until the operator says stop."""

import logging
import signal
import time
from collections.abc import Sequence

from kittens_site.running.children import STOP_SIGNALS, Child

log = logging.getLogger(__name__)

# A child that cannot start is tried no more often than this.
RESTART_INTERVAL = 1.0


def exit_on_stop_signals() -> None:
    """Turn the first stop signal into an exit that unwinds, and let no later one interrupt it."""

    def leave(number: int, frame: object) -> None:
        for each in STOP_SIGNALS:
            signal.signal(each, signal.SIG_IGN)
        raise SystemExit(0)

    for number in STOP_SIGNALS:
        # Under nohup, a closed terminal is no reason to stop.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, leave)


class Supervisor:
    def __init__(self, children: Sequence[Child]) -> None:
        self.children = children
        self.started = {child.name: 0.0 for child in children}

    def restart_the_dead(self) -> None:
        for child in self.children:
            now = time.monotonic()
            if not child.is_running() and now - self.started[child.name] > RESTART_INTERVAL:
                log.warning("%s stopped, so it is being started again", child.name)
                self.started[child.name] = now
                child.start()
