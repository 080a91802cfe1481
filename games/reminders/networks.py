"""Which addresses a player's URL may reach: public ones, and those that the operator allows."""

import socket
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import quote, urlsplit

from django.conf import settings
from yarl import URL

from accounts.refusals import invalid

MAX_URL = 2000
NOT_PUBLIC = "The host is not on the public internet."

_UNESCAPED = "%/?:@!$&'()*+,;=[]"
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")


def is_allowed(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        # These two stand for an IPv4 address, which is what the connection would reach.
        carried = ip_address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped
        address = carried or address
    if any(address in network for network in settings.KITTENS_ALLOWED_NETWORKS):
        return True
    unicast = address in _GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return unicast and address.is_global


def clean_url(field: str, typed: str) -> str:
    """Refuse what can never work. Where a name leads is checked at every connection."""
    try:
        url = URL(typed)
        # Encoding refuses a label that is empty or too long.
        usable = (
            url.scheme in ("http", "https") and url.port and url.host and url.host.encode("idna")
        )
    except ValueError:
        usable = None
    if not usable or " " in typed or not typed.isprintable() or len(str(url)) > MAX_URL:
        raise invalid(field, "Give a whole address that begins with https://.")
    if url.user or url.password:
        raise invalid(field, "The address cannot hold a user name or a password.")
    if (address := _literal(url.raw_host or "")) and not is_allowed(address):
        raise invalid(field, NOT_PUBLIC)
    # The receiver may have signed the path and the query, so their escapes stay as they are.
    given = urlsplit(typed)
    return str(url.origin()) + quote(given.path + (given.query and f"?{given.query}"), _UNESCAPED)


def _literal(host: str) -> str | None:
    """The address that a host stands for without a look-up, however it is spelt."""
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return "127.0.0.1"
    try:
        return str(socket.getaddrinfo(host.encode(), None, flags=socket.AI_NUMERICHOST)[0][4][0])
    except socket.gaierror:
        return None
