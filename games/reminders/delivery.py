"""Sending a channel's due reminders. One is marked only after it has gone, so none is lost."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from accounts.connections import run
from games.reminders import mail, outcomes, packing, push, webhook
from games.reminders.models import Channel
from games.reminders.parcels import Failure, Parcel, Send


class Carrier(NamedTuple):
    sender: Callable[[], AbstractContextManager[Send]]
    at_once: int


CARRIERS: dict[str, Carrier] = {
    Channel.MAIL: Carrier(mail.sender, 4),
    Channel.PUSH: Carrier(lambda: nullcontext(push.send), 32),
    Channel.WEBHOOK: Carrier(lambda: nullcontext(webhook.send), 32),
}
# After this a run finishes what it has begun, and leaves the rest to the next.
_MOST_SECONDS = 60

logger = logging.getLogger(__name__)


def deliver(channel: str) -> None:
    sender, at_once = CARRIERS[channel]
    with _only_sender(channel) as alone:
        if not alone:
            return
        with sender() as send:
            threads = ThreadPoolExecutor(at_once, channel)
            try:
                _run(channel, at_once, lambda parcel: threads.submit(_guarded, send, parcel))
            finally:
                # After an error, whatever is sent cannot be recorded, and would be sent again.
                threads.shutdown(cancel_futures=True)


@contextmanager
def _only_sender(channel: str) -> Iterator[bool]:
    """So a slow channel holds one of a worker's slots. Postgres frees a dead sender's lock."""
    name = [f"reminders.{channel}"]
    ((locked,),) = run("SELECT pg_try_advisory_lock(hashtext(%s))", name)
    try:
        yield locked
    finally:
        if locked:
            run("SELECT pg_advisory_unlock(hashtext(%s))", name)


def _run(channel: str, at_once: int, start: Callable[[Parcel], Future[Failure | None]]) -> None:
    under_way: dict[Future[Failure | None], Parcel] = {}
    stop_at = time.monotonic() + _MOST_SECONDS
    while True:
        while len(under_way) < at_once and time.monotonic() < stop_at:
            busy = [parcel.destination for parcel in under_way.values()]
            if (parcels := packing.pack(channel, busy)) is None:
                break
            under_way |= {start(parcel): parcel for parcel in parcels}
        if not under_way:
            return
        # The timeout lets new reminders pass a slow destination.
        done, _ = wait(under_way, timeout=0.5, return_when=FIRST_COMPLETED)
        results = [(under_way.pop(future), future.result()) for future in done]
        outcomes.sent([parcel for parcel, failure in results if failure is None])
        for parcel, failure in results:
            if failure is None:
                continue
            outcomes.failed(parcel, failure)
            if failure.all_alike:
                stop_at = 0
                under_way = {each: held for each, held in under_way.items() if not each.cancel()}


def _guarded(send: Send, parcel: Parcel) -> Failure | None:
    try:
        return send(parcel)
    except Exception:
        logger.exception("Reminder %s could not be sent", parcel.reminders[0].id)
        return Failure("The server met an error of its own.")
