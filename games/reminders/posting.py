"""One POST to an address that a player gave."""

import asyncio
import socket
import time
from collections.abc import Container
from email.utils import parsedate_to_datetime

import aiohttp
from yarl import URL

from games.reminders import networks
from games.reminders.parcels import Failure

# For the whole exchange, so that a host cannot hold a sender by answering a byte at a time.
TIMEOUT = 10.0


def post(url: str, body: bytes, headers: dict[str, str], gone: Container[int]) -> Failure | None:
    try:
        status, retry_after = asyncio.run(_post(URL(url, encoded=True), body, headers))
    except TimeoutError:
        return Failure(f"There was no answer within {TIMEOUT:g} seconds.")
    except aiohttp.ClientConnectorDNSError:
        return Failure("The host's name could not be resolved.")
    except aiohttp.ClientSSLError:
        return Failure("The host's certificate or TLS set-up was refused.")
    except (aiohttp.ClientError, ValueError) as error:
        barred = networks.NOT_PUBLIC in str(error.__cause__)
        return Failure(networks.NOT_PUBLIC if barred else "The connection failed.")
    if 200 <= status < 300:
        return None
    return Failure(f"It answered {status}.", _seconds(retry_after), gone=status in gone)


async def _post(url: URL, body: bytes, headers: dict[str, str]) -> tuple[int, str]:
    async with (
        asyncio.timeout(TIMEOUT),
        aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(socket_factory=_checked_socket),
            headers={"User-Agent": "Kittens"},
        ) as session,
        session.post(url, data=body, headers=headers, allow_redirects=False) as response,
    ):
        return response.status, response.headers.get("Retry-After", "")


def _checked_socket(info: aiohttp.AddrInfoType) -> socket.socket:
    # This is the very address that is connected to, so a name cannot change after the check.
    family, kind, protocol, _, address = info
    if not networks.is_allowed(address[0]):
        raise OSError(networks.NOT_PUBLIC)
    return socket.socket(family, kind, protocol)


def _seconds(retry_after: str) -> float:
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError, OverflowError:
        return 0
