import asyncio
import socket

import uvicorn
from websockets.asyncio.client import connect

from kittens_site.running import sockets


def test_a_client_that_stops_reading_is_dropped_and_not_buffered_for(monkeypatch):
    monkeypatch.setattr(sockets, "HEARTBEAT_SECONDS", 0.2)

    async def megabytes_sent():
        outcome = asyncio.get_running_loop().create_future()

        async def flood(scope, receive, send):
            await send({"type": "websocket.accept"})
            for sent in range(100):  # noqa: B007
                try:
                    await send({"type": "websocket.send", "text": "x" * 1_000_000})
                except OSError:
                    break
            outcome.set_result(sent)

        config = uvicorn.Config(
            flood, ws=sockets.ImpatientWebSocket, lifespan="off", log_config=None
        )
        server = uvicorn.Server(config)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            serving = asyncio.create_task(server.serve([listener]))
            url = f"ws://127.0.0.1:{listener.getsockname()[1]}"
            client = await connect(url, proxy=None, compression=None, max_queue=1)
            sent = await outcome
            client.transport.abort()
            server.should_exit = True
            await serving
        return sent

    assert asyncio.run(megabytes_sent()) < 50
