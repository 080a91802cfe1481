"""WebSockets that drop a client who stops reading. uvicorn's own would buffer without end."""

import asyncio
from typing import Any

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from games.streams.upkeep import HEARTBEAT_SECONDS


class ImpatientWebSocket(WebSocketsSansIOProtocol):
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
