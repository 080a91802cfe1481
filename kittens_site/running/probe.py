"""Asking a running web server about the service's health."""

import json
from contextlib import closing
from http.client import HTTPConnection, HTTPException


def probe(host: str, port: int) -> dict[str, bool]:
    """Return the checks of `/healthz`, and as `web` whether the server answered."""
    try:
        with closing(HTTPConnection(host, port, timeout=3)) as server:
            # The server answers only to its own names, and a container's is not one of them.
            server.request("GET", "/healthz", headers={"Host": "localhost"})
            return {"web": True} | dict(json.load(server.getresponse())["checks"])
    except OSError, HTTPException, ValueError, KeyError:
        return {"web": False}
