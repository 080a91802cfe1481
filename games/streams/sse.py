"""Feeds as server-sent events."""

import asyncio
import re
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from urllib.parse import parse_qsl
from uuid import UUID

from accounts import access
from accounts.refusals import invalid
from games.operations.registry import Call
from games.rest.wire import WRONG_METHOD, as_refusal, encode, problem
from games.streams import feeds
from games.streams.asgi import Headers, Receive, Scope, Send, environ_of, respond
from games.streams.feeds import Feed, Message
from games.streams.threads import in_thread

_ID = "(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
PATH = re.compile(f"/api/v1/(?:matches/({_ID})/)?stream")

_HEADERS: Headers = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    # Or nginx would hold messages back.
    (b"x-accel-buffering", b"no"),
]


async def serve(
    scope: Scope, receive: Receive, send: Send, extra: Headers, match_id: str | None
) -> None:
    if scope["method"] != "GET":
        refused = problem(WRONG_METHOD("This path takes GET."))
        await respond(send, refused, [(b"allow", b"GET"), *extra])
        return
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    try:
        feed = await _open(scope, match_id, query)
        first = _frame(await anext(feed), match_id is not None, False)
    except Exception as error:
        await respond(send, problem(as_refusal(error)), extra)
        return
    pings = query.get("pings", "").lower() in ("true", "1")
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS + extra})
    await send({"type": "http.response.body", "body": first, "more_body": True})
    del first
    async with aclosing(feed):
        relaying = asyncio.create_task(_relay(feed, send, match_id is not None, pings))
        hanging_up = asyncio.create_task(_until_disconnect(receive))
        # The server cancels the streams that are still open when it stops.
        with suppress(asyncio.CancelledError):
            await asyncio.wait([relaying, hanging_up], return_when=asyncio.FIRST_COMPLETED)
        relaying.cancel()
        hanging_up.cancel()
        await asyncio.wait([relaying])


async def _open(scope: Scope, match_id: str | None, query: dict[str, str]) -> Feed:
    environ = environ_of(scope)
    call = Call(await in_thread(access.from_environ, environ), environ)
    if match_id is None:
        return feeds.of_player(call)
    # A browser cannot set the header on its first try, and sets it by itself on later ones.
    header = environ.get("HTTP_LAST_EVENT_ID", "").strip()
    after = header or query.get("after")
    if after is not None and not re.fullmatch("[0-9]{1,10}", after):
        raise invalid("Last-Event-ID" if header else "after", "Give the last version that you saw.")
    return feeds.of_match(call, UUID(match_id), None if after is None else int(after))


async def _relay(feed: Feed, send: Send, numbered: bool, pings: bool) -> None:
    try:
        async for message in feed:
            body = _frame(message, numbered, pings)
            await send({"type": "http.response.body", "body": body, "more_body": True})
    except Exception as error:
        # It is too late for a status. The client resumes from the last id that it got.
        as_refusal(error)
    await send({"type": "http.response.body"})


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _frame(message: Message, numbered: bool, pings: bool) -> bytes:
    kind, data = message
    if kind == "beat":
        if not pings:
            return b":\n\n"
        kind, data = "ping", {"now": datetime.now(UTC)}
    if kind != "match":
        return b"event: %s\ndata: %s\n\n" % (kind.encode(), encode(data))
    number = b"id: %d\n" % data["match"]["version"] if numbered else b""
    return b"%sdata: %s\n\n" % (number, encode(data))
