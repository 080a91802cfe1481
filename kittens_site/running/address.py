"""The addresses that the service listens on and is known by."""

import ipaddress
import socket
from argparse import ArgumentParser, ArgumentTypeError
from urllib.parse import urlsplit

from kittens_site.running import CannotRun


def public_url(text: str) -> str:
    """Return KITTENS_URL as browsers write an origin: lower case, no default port, no slash."""
    try:
        parts = urlsplit(text.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        default_port = {"http": 80, "https": 443}[parts.scheme]
    except ValueError, KeyError:
        host = ""
    if not host or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise CannotRun(
            "KITTENS_URL must be a scheme and a host with no path, "
            f"such as https://kittens.example.org, not {text!r}."
        )
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + ("" if port in (None, default_port) else f":{port}")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 256:
        raise ArgumentTypeError("must be from 1 to 256")
    return int(text)


def add_web_options(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument(
        "--workers", type=positive, default=1, metavar="N", help="web processes (default: 1)"
    )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, OverflowError) as error:
        raise CannotRun(f"Cannot listen on port {port}: {error}. Choose one with --port.") from None
