"""uvicorn's protocols, with bounds where they would buffer without end."""

import asyncio
import math
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from games.streams.upkeep import HEARTBEAT_SECONDS

MAX_HEAD = 64 * 1024


class Impatient(asyncio.Protocol):
    """Drops a client who stops reading. Closing would wait for it to read the rest."""

    loop: asyncio.AbstractEventLoop
    transport: asyncio.Transport
    _checking: asyncio.TimerHandle

    def pause_writing(self) -> None:
        super().pause_writing()
        self._check(math.inf)

    def resume_writing(self) -> None:
        self._checking.cancel()
        super().resume_writing()

    def _check(self, unsent_before: float) -> None:
        if (unsent := self.transport.get_write_buffer_size()) < unsent_before:
            self._checking = self.loop.call_later(HEARTBEAT_SECONDS, self._check, unsent)
        else:
            self.transport.abort()


class BoundedHttp(Impatient, HttpToolsProtocol):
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


class ImpatientWebSocket(Impatient, WebSocketsSansIOProtocol):
    """Makes `send` wait for the client, as it does over HTTP."""

    def pause_writing(self) -> None:
        super().pause_writing()
        self.writable.clear()

    def resume_writing(self) -> None:
        super().resume_writing()
        self.writable.set()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.writable.set()

    async def send(self, message: Any) -> None:
        await self.writable.wait()
        if self.transport.is_closing():
            raise ClientDisconnected
        await super().send(message)
