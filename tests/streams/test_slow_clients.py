import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import uvicorn
import uvloop

from accounts import access
from accounts.refusals import Refusal
from games.matches import log
from games.streams.hub import MOST_STREAMS, Hub
from kittens_site.running import sockets
from tests.fixtures.matches import Table


def run(coroutine):
    # A browser test may have left an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(uvloop.run, asyncio.wait_for(coroutine, 30)).result()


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


OPENINGS = {
    "http": b"",
    "websocket": b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n",
}


@pytest.mark.parametrize("kind", OPENINGS)
def test_a_client_that_stops_reading_is_dropped_and_not_buffered_for(monkeypatch, kind):
    monkeypatch.setattr(sockets, "HEARTBEAT_SECONDS", 0.2)
    megabyte = b"x" * 1_000_000
    opening, message = {
        "http": (
            {"type": "http.response.start", "status": 200},
            {"type": "http.response.body", "body": megabyte, "more_body": True},
        ),
        "websocket": ({"type": "websocket.accept"}, {"type": "websocket.send", "bytes": megabyte}),
    }[kind]

    async def stall():
        sent, over = 0, asyncio.Event()

        async def flood(scope, receive, send):
            nonlocal sent
            await send(opening)
            with suppress(OSError):
                while server.server_state.connections and sent < 100:
                    await send(message)
                    sent += 1
            over.set()

        protocols = {"http": sockets.BoundedHttp, "ws": sockets.ImpatientWebSocket}
        server = uvicorn.Server(uvicorn.Config(flood, lifespan="off", log_config=None, **protocols))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            serving = asyncio.create_task(server.serve([listener]))
            with socket.create_connection(listener.getsockname()) as client:
                client.sendall(b"GET / HTTP/1.1\r\nHost: here\r\n%s\r\n" % OPENINGS[kind])
                await over.wait()
                still_open = len(server.server_state.connections)
            server.should_exit = True
            await serving
        return sent, still_open

    sent, still_open = run(stall())
    assert 0 < sent < 50
    assert still_open == 0


def test_a_player_has_a_limited_number_of_streams(guest, settings):
    settings.KITTENS_RATE_SCALE = 2 / MOST_STREAMS
    hub, caller = Hub(), access.from_token(guest.token)
    with hub.inbox(caller, ""), hub.inbox(caller, ""):
        with pytest.raises(Refusal, match="At most 2 streams"), hub.inbox(caller, ""):
            pass
        with hub.inbox(None, "127.0.0.1"):
            assert len(hub.by_owner) == 2
