"""Runs Django under an ASGI server with one hop to a thread, at a third of its own ASGI's cost."""

import sys
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any

from django.conf import settings

from accounts.refusals import TOO_LARGE
from games.rest.wire import problem
from games.streams.asgi import Headers, Receive, Scope, Send, environ_of, respond
from games.streams.threads import Threads
from kittens_site.logs import request_id

type WsgiApp = Callable[[Any, Any], Iterable[bytes]]


class Bridge:
    def __init__(self, application: WsgiApp, threads: int) -> None:
        self._application = application
        self._in_thread = Threads(threads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send, extra: Headers) -> None:
        body = bytearray()
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                await respond(send, problem(TOO_LARGE()), extra)
                return
            if not message.get("more_body"):
                break
        status, headers, content = await self._in_thread(self._call, scope, body, request_id.get())
        await send({"type": "http.response.start", "status": status, "headers": headers + extra})
        await send({"type": "http.response.body", "body": content})

    def _call(self, scope: Scope, body: bytearray, name: str | None) -> tuple[int, Headers, bytes]:
        request_id.set(name)
        environ = environ_of(scope)
        environ |= {"CONTENT_LENGTH": str(len(body)), "wsgi.input": BytesIO(body)}
        environ["wsgi.errors"] = sys.stderr
        started: list[Any] = []
        response: Any = self._application(environ, lambda *start: started.extend(start))
        try:
            content = b"".join(response)
        finally:
            response.close()
        # Django puts a space before each cookie, which an ASGI server need not accept.
        headers = [
            (name.lower().encode(), value.strip().encode("latin-1")) for name, value in started[1]
        ]
        if content and all(name != b"content-length" for name, _ in headers):
            headers.append((b"content-length", b"%d" % len(content)))
        return int(started[0][:3]), headers, content
