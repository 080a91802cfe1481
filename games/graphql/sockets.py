"""The `graphql-transport-ws` protocol."""

import asyncio
import json
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any, cast

from graphql import GraphQLError, OperationType
from graphql.execution.subscribe import execute_subscription

from accounts import access
from accounts.refusals import Refusal
from games.graphql.errors import Rejected, cause_of, formatted
from games.graphql.execution import Execution, prepare, request_of
from games.operations.registry import Call, Json
from games.rest.wire import as_refusal, encode
from games.streams.asgi import Receive, Scope, Send, environ_of
from games.streams.hub import Inbox, hub
from games.streams.threads import Threads

PROTOCOL = "graphql-transport-ws"
INIT_SECONDS = 10

# Not the streams' threads, so that a slow query holds up no one's news.
_in_thread = Threads(2)


class Close(Exception):
    def __init__(self, code: int, reason: str) -> None:
        # A close frame has room for 123 bytes.
        self.code, self.reason = code, reason.encode()[:123].decode(errors="ignore")


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    agreed = PROTOCOL if PROTOCOL in scope["subprotocols"] else None
    # uvicorn raises an OSError for a client that has gone, and cancels what is open when it stops.
    with suppress(OSError, asyncio.CancelledError):
        await send({"type": "websocket.accept", "subprotocol": agreed})
        try:
            if not agreed:
                raise Close(4406, f"Ask for the subprotocol {PROTOCOL}.")
            await Socket(environ_of(scope), receive, send).converse()
        except Close as close:
            await send({"type": "websocket.close", "code": close.code, "reason": close.reason})


class Socket:
    def __init__(self, environ: Json, receive: Receive, send: Send) -> None:
        self._environ, self._receive, self._send = environ, receive, send
        self._subscriptions: dict[str, asyncio.Task[None]] = {}

    async def converse(self) -> None:
        """Go on until the client leaves, with an OSError, or must be told to, with `Close`."""
        self._adopt_token(await self._greeting())
        try:
            call = await _in_thread(self._call)
            # The socket counts as a stream, so idle ones are limited and end with their token.
            with hub.inbox(call.viewer, call.address) as inbox:
                await self._say({"type": "connection_ack"})
                await self._serve_until_revoked(inbox)
        except Close, OSError:
            raise
        except Exception as error:
            raise _closing(as_refusal(error)) from None

    async def _greeting(self) -> Any:
        try:
            async with asyncio.timeout(INIT_SECONDS):
                message = await self._next_message()
        except TimeoutError:
            raise Close(4408, "No connection_init came in time.") from None
        if message["type"] != "connection_init":
            raise Close(4401 if message["type"] == "subscribe" else 4400, "Send connection_init.")
        return message.get("payload") or {}

    def _adopt_token(self, payload: Any) -> None:
        if not isinstance(payload, dict):
            raise Close(4400, 'The payload of connection_init is {"token": …}.')
        # Many clients put their HTTP headers here instead.
        given = {name.lower(): value for name, value in payload.items() if value is not None}
        header = f"Bearer {given['token']}" if "token" in given else given.get("authorization")
        if header is not None:
            self._environ["HTTP_AUTHORIZATION"] = str(header).encode(errors="replace").decode()

    def _call(self) -> Call:
        return Call(access.from_environ(self._environ), self._environ)

    async def _serve_until_revoked(self, inbox: Inbox) -> None:
        tasks = [asyncio.create_task(self._answer_messages()), asyncio.create_task(_revoked(inbox))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
        finally:
            for task in (*tasks, *self._subscriptions.values()):
                task.cancel()

    async def _answer_messages(self) -> None:
        while True:
            match await self._next_message():
                case {"type": "subscribe", "id": str(id), "payload": dict(payload)} if _fits(id):
                    if id in self._subscriptions:
                        raise Close(4409, f"Subscriber for {id} already exists")
                    await self._begin(id, payload)
                case {"type": "complete", "id": str(id)}:
                    if subscription := self._subscriptions.pop(id, None):
                        subscription.cancel()
                case {"type": "connection_init"}:
                    raise Close(4429, "connection_init was sent already.")
                case _:
                    raise Close(4400, "This is not a message of the protocol.")

    async def _next_message(self) -> Json:
        """The next that is not a ping or a pong."""
        while True:
            frame = await self._receive()
            if frame["type"] == "websocket.disconnect":
                raise ConnectionResetError
            try:
                message: Json = json.loads(frame.get("text") or frame.get("bytes") or "")
                kind = message["type"]
            except ValueError, RecursionError, TypeError, KeyError:
                raise Close(4400, "A message is a JSON object with a `type`.") from None
            if kind == "ping":
                await self._say({"type": "pong"})
            elif kind != "pong":
                return message

    async def _begin(self, id: str, payload: Json) -> None:
        """Queries and mutations run one at a time, so that a client cannot pile them up."""
        try:
            # The caller is looked up afresh, as for each request over HTTP.
            execution = await _in_thread(lambda: prepare(request_of(payload), self._call()))
        except Exception as error:
            await self._fail(id, error)
            return
        if execution.operation.operation is OperationType.SUBSCRIPTION:
            self._subscriptions[id] = asyncio.create_task(self._relay(id, execution))
            return
        await self._say({"type": "next", "id": id, "payload": await _in_thread(execution.run)})
        await self._say({"type": "complete", "id": id})

    async def _relay(self, id: str, execution: Execution) -> None:
        with suppress(OSError):
            try:
                feed = cast(AsyncGenerator[Json], await execute_subscription(execution))
                async with aclosing(feed):
                    async for news in feed:
                        await self._say({"type": "next", "id": id, "payload": execution.run(news)})
            except OSError:
                raise
            except Exception as error:
                del self._subscriptions[id]
                await self._fail(id, error)
            else:
                del self._subscriptions[id]
                await self._say({"type": "complete", "id": id})

    async def _fail(self, id: str, error: Exception) -> None:
        if isinstance(error, Rejected):
            errors = error.formatted()
        elif isinstance(error, GraphQLError):
            errors = [formatted(cause_of(error), error)]
        else:
            errors = [formatted(as_refusal(error))]
        await self._say({"type": "error", "id": id, "payload": errors})

    async def _say(self, message: Json) -> None:
        await self._send({"type": "websocket.send", "text": encode(message).decode()})


def _fits(id: str) -> bool:
    return 0 < len(id) <= 200 and id.isprintable()


async def _revoked(inbox: Inbox) -> None:
    try:
        while True:
            await inbox.take()
    except Refusal as refusal:
        raise Close(4401, f"{refusal.code.name}: {refusal.detail}") from None


def _closing(refusal: Refusal) -> Close:
    # 1013 is WebSocket's own "try again later".
    code = 1013 if "retry_after" in refusal.extra else 4500 if refusal.code.status >= 500 else 4403
    return Close(code, f"{refusal.code.name}: {refusal.detail}")
