"""The web server's entry: streams stay on the event loop, and all else runs in Django's threads."""

import os
from io import BytesIO
from typing import Any, cast

from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kittens_site.settings")
_django = get_wsgi_application()

# These need Django to be set up.
from games.graphql import sockets  # noqa: E402
from games.streams import sse, upkeep  # noqa: E402
from games.streams.asgi import Headers, Receive, Scope, Send, respond  # noqa: E402
from kittens_site.bridge import Bridge  # noqa: E402

_API_PATHS = ("/api/v1/", "/graphql")
_API_HEADERS: Headers = [
    # Browsers send no cookies to `*`, so other sites can call only with a token.
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", b"retry-after"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]
_PREFLIGHT_HEADERS: Headers = [
    *_API_HEADERS,
    (b"access-control-allow-methods", b"GET, POST, PUT, PATCH, DELETE"),
    (
        b"access-control-allow-headers",
        b"authorization, content-type, idempotency-key, last-event-id",
    ),
    (b"access-control-max-age", b"86400"),
]


@convert_exception_to_response
def _call_the_view(request: HttpRequest) -> HttpResponse:
    found = request.resolver_match = get_resolver().resolve(request.path_info)
    response: HttpResponse = found.func(request, **found.kwargs)
    return response


def _without_middleware(environ: Any, start_response: Any) -> BytesIO:
    """For API calls with a token, which need neither sessions nor Django's request signals."""
    response = cast(HttpResponse, _call_the_view(WSGIRequest(environ)))
    start_response(str(response.status_code), response.items())
    return BytesIO(response.getvalue())


# Separate threads, so that slow pages and password checks never hold up a move.
_pages = Bridge(_django, threads=6)
_api = Bridge(_without_middleware, threads=6)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _live(receive, send)
    elif scope["type"] == "websocket" and scope["path"] == "/graphql":
        await sockets.serve(scope, receive, send)
    elif scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    elif scope["path"].startswith(_API_PATHS):
        await _serve_the_api(scope, receive, send)
    else:
        await _pages(scope, receive, send, [])


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    async with upkeep.running():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def _serve_the_api(scope: Scope, receive: Receive, send: Send) -> None:
    names = {name for name, _ in scope["headers"]}
    if scope["method"] == "OPTIONS" and b"access-control-request-method" in names:
        await respond(send, HttpResponse(status=204), _PREFLIGHT_HEADERS)
    elif stream := sse.PATH.fullmatch(scope["path"]):
        await sse.serve(scope, receive, send, _API_HEADERS, stream[1])
    elif b"authorization" in names:
        await _api(scope, receive, send, _API_HEADERS)
    else:
        await _pages(scope, receive, send, _API_HEADERS)
