"""Wraps the web application, to give each request an id and to count it."""

import logging
import random
from collections.abc import Awaitable, Callable, MutableMapping
from time import perf_counter
from typing import Any

from django.conf import settings

from games.streams.asgi import Receive, Scope, Send
from kittens_site.logs import request_id, route_of
from kittens_site.tally import Tally

type Application = Callable[[Scope, Receive, Send], Awaitable[None]]

log = logging.getLogger("kittens_site.requests")

# The counts of this server's web processes, for the metrics. Replaced before they are forked.
tally = Tally(1)


def kind_of(scope: Scope) -> str:
    path = scope["path"]
    if scope["type"] == "websocket":
        return "stream"
    if not path.startswith("/api/"):
        return "graphql" if path == "/graphql" else "page"
    if path.endswith("/moves"):
        return "move"
    return "stream" if path.endswith("/stream") else "api"


def observed(application: Application) -> Application:
    log_requests = settings.KITTENS_LOG_REQUESTS

    async def observe(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await application(scope, receive, send)
            return
        began, kind, status = perf_counter(), kind_of(scope), 0
        name = f"{random.getrandbits(64):016x}"
        request_id.set(name)

        def send_with_id(message: MutableMapping[str, Any]) -> Awaitable[None]:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", name.encode())]
            return send(message)

        if kind == "stream":
            tally.add_streams(1)
        try:
            await application(scope, receive, send_with_id)
        finally:
            seconds = perf_counter() - began
            if kind == "stream":
                tally.add_streams(-1)
            elif scope["path"] not in ("/healthz", "/livez", "/metrics"):
                tally.add_request(kind, seconds, status >= 500)
                if log_requests:
                    route = route_of(scope["path"])
                    log.info("%s %s %d %.1f ms", scope["method"], route, status, seconds * 1000)

    return observe
