import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from accounts import access
from accounts.refusals import Refusal
from games.matches import log
from games.streams import sse
from games.streams.feeds import Message
from games.streams.hub import MOST_STREAMS, Hub
from tests.fixtures.matches import Table


def run(coroutine):
    # A browser test may have left an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


def test_changes_that_a_stream_has_not_sent_merge_into_one_message(db):
    table, hub = Table(2).safe(), Hub()
    with hub.inbox(None, "127.0.0.1") as inbox:
        hub.watch(inbox, table.id, start := table.game.version)
        for seat in (0, 1, 0):
            table.move(seat, "draw")
            hub.publish(table.game, log.entries(table.game))
        [(game, entries)], _ = run(inbox.take())
    assert game.version == start + 3
    assert [entry.version for entry in entries] == [start + 1, start + 2, start + 3]
    assert hub.by_match == hub.by_owner == {}


def test_a_client_that_stops_reading_is_dropped(monkeypatch):
    monkeypatch.setattr(sse, "_PATIENCE", 0.2)
    sent = []

    async def beats():
        while True:
            yield Message("beat")

    async def send(message):
        sent.append(message)
        if len(sent) == 3:
            await asyncio.Future()

    run(sse._relay(beats(), send, True, False))
    assert len(sent) == 3


def test_a_player_has_a_limited_number_of_streams(guest, settings):
    settings.KITTENS_RATE_SCALE = 2 / MOST_STREAMS
    hub, caller = Hub(), access.from_token(guest.token)
    with hub.inbox(caller, ""), hub.inbox(caller, ""):
        with pytest.raises(Refusal, match="At most 2 streams"), hub.inbox(caller, ""):
            pass
        with hub.inbox(None, "127.0.0.1"):
            assert len(hub.by_owner) == 2
