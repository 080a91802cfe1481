"""Keeping children running until the operator says stop."""

import logging
import signal
import time
from collections.abc import Callable, Sequence
from typing import NoReturn

from kittens_site.running.children import STOP_SIGNALS, Child, stop

log = logging.getLogger(__name__)

# A child that cannot start is tried no more often than this.
RESTART_INTERVAL = 1.0


def exit_on_stop_signals(status: int = 0) -> None:
    """Turn the first stop signal into an exit that unwinds, and let no later one interrupt it."""

    def leave(number: int, frame: object) -> None:
        for each in STOP_SIGNALS:
            signal.signal(each, signal.SIG_IGN)
        raise SystemExit(status)

    for number in STOP_SIGNALS:
        # Under nohup, a closed terminal is no reason to stop.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, leave)


def supervise(
    children: Sequence[Child],
    *,
    also: Sequence[Child] = (),
    greet: Callable[[], bool] = lambda: True,
) -> NoReturn:
    """Run the children until a stop signal, and restart any that die.

    Those in `also` are restarted too, but the caller starts and stops them. `greet` is called
    until it returns true.
    """
    restarted: dict[str, float] = {}
    greeted = False
    try:
        for child in children:
            child.start()
        while True:
            time.sleep(0.25 if greeted else 0.05)
            for child in (*also, *children):
                now = time.monotonic()
                if not child.is_running() and now - restarted.get(child.name, 0) > RESTART_INTERVAL:
                    log.warning("%s stopped, so it is being started again", child.name)
                    restarted[child.name] = now
                    child.start()
            greeted = greeted or greet()
    finally:
        stop(children, patience=5)
