"""uvicorn's protocols, with bounds where they would buffer without end."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from games.streams.upkeep import HEARTBEAT_SECONDS

MAX_HEAD = 64 * 1024


class BoundedHttp(HttpToolsProtocol):
    """Refuses a request whose address and headers go on and on."""

    _held = 0

    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self._held > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response(f"The address and headers take more than {MAX_HEAD} bytes.")

    def on_headers_complete(self) -> None:
        self._held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)


class ImpatientWebSocket(WebSocketsSansIOProtocol):
    """Drops a client who stops reading."""

    _dropping: asyncio.TimerHandle

    def pause_writing(self) -> None:
        self.writable.clear()
        self._dropping = self.loop.call_later(HEARTBEAT_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        self._dropping.cancel()
        self.writable.set()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.writable.set()

    async def send(self, message: Any) -> None:
        await self.writable.wait()
        if self.transport.is_closing():
            raise ClientDisconnected
        await super().send(message)
