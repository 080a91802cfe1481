"""This machine's addresses on the local network."""

import ipaddress
import socket
from collections.abc import Iterable

import psutil

from kittens_site.running import CannotRun

# Interfaces of containers, virtual machines and VPNs, which phones in the room cannot reach.
VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "lxc",
    "tailscale",
    "tun",
    "utun",
    "veth",
    "virbr",
    "vm",
    "wg",
)


def lan_addresses() -> list[str]:
    working = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return likeliest_first(
        (name, address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in working and address.family == socket.AF_INET
    )


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    ranked = sorted(
        (name.startswith(VIRTUAL), ip.is_link_local, not ip.is_private, -int(ip), text)
        for name, text in interfaces
        if not (ip := ipaddress.ip_address(text)).is_loopback
    )
    if not ranked:
        raise CannotRun("--lan needs a network, and this machine is on none.")
    return [text for *_, text in ranked]
