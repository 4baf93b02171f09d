"""Where to listen, and where the room can reach this machine. Nothing here sends a packet."""

import re
import socket
from contextlib import ExitStack
from ipaddress import IPv4Address, IPv4Network

import psutil

from secondwind.site.server import HOST

EVERYWHERE = "0.0.0.0"

# Containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(br-|cni|docker|ipsec|lxc|lxd|podman|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|nordlynx|tailscale|vbox|virtualbox|vmnet|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
# Windows gives VirtualBox's adapter an ordinary name.
_VIRTUALBOX = IPv4Network("192.168.56.0/24")
_LIKELIEST_FIRST = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def room_addresses() -> list[str]:
    """The addresses of the interfaces that are up, the likeliest to be the room's first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda each: _unlikeliness(*each))
    return list(dict.fromkeys(str(ip) for _, ip in found if not (ip.is_loopback or ip.is_unspecified)))


def _unlikeliness(interface: str, ip: IPv4Address) -> tuple[bool, ...]:
    virtual = bool(_VIRTUAL.search(interface)) or ip in _VIRTUALBOX
    return virtual, ip.is_link_local, *(ip not in network for network in _LIKELIEST_FIRST)


def listen(host: str, port: int) -> list[socket.socket]:
    """Listens on `host` and on loopback, the origin under which the GM's browser keeps her campaigns."""
    with ExitStack() as opened:
        loopback = opened.enter_context(socket.create_server((HOST, port)))
        port = loopback.getsockname()[1]
        sockets = [loopback]
        if host == EVERYWHERE:
            # It was still worth binding: macOS and Windows would let a plain `secondwind` keep loopback.
            sockets.pop().close()
        if host != HOST:
            sockets.append(socket.create_server((host, port)))
        opened.pop_all()
    return sockets
