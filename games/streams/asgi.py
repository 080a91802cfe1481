"""The little of ASGI that routes outside Django need."""

from collections.abc import Awaitable, Callable, MutableMapping
from functools import lru_cache
from typing import Any

from django.http import HttpResponse

type Scope = MutableMapping[str, Any]
type Receive = Callable[[], Awaitable[MutableMapping[str, Any]]]
type Send = Callable[[MutableMapping[str, Any]], Awaitable[None]]
type Headers = list[tuple[bytes, bytes]]


@lru_cache(maxsize=256)
def _wsgi_name(header: bytes) -> str:
    # With an underscore, a client's header could pass for one that the proxy sets.
    if b"_" in header:
        return "ignored"
    name = header.decode("latin-1").upper().replace("-", "_")
    return name if name == "CONTENT_TYPE" else f"HTTP_{name}"


def environ_of(scope: Scope) -> dict[str, Any]:
    """The request as WSGI describes it, less its body."""
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope.get("method", "GET"),
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": "HTTP/1.1",
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "wsgi.url_scheme": "https" if scope["scheme"] in ("https", "wss") else "http",
    }
    for header, raw in scope["headers"]:
        name, value = _wsgi_name(header), raw.decode("latin-1")
        if name in environ:
            value = f"{environ[name]}{'; ' if header == b'cookie' else ','}{value}"
        environ[name] = value
    return environ


async def respond(send: Send, response: HttpResponse, extra: Headers) -> None:
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    status = response.status_code
    await send({"type": "http.response.start", "status": status, "headers": headers + extra})
    await send({"type": "http.response.body", "body": response.content})
