"""Runs the table until it is told to stop."""

import asyncio
import contextlib
import logging
import signal
import socket
from pathlib import Path

from secondwind.site.server import HOST, open_in_browser, site_url
from secondwind.site.table.addresses import EVERYWHERE, room_addresses
from secondwind.site.table.banner import announce
from secondwind.site.table.host import hosting


async def run(site: Path, host: str, sockets: list[socket.socket], open_browser: bool) -> None:
    # They report every dropped phone, and every browser that tries HTTPS first.
    for library in ("aiohttp", "amqtt", "transitions"):
        logging.getLogger(library).addHandler(logging.NullHandler())

    stop = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)

    port = sockets[0].getsockname()[1]
    addresses = room_addresses() if host == EVERYWHERE else [host]
    async with hosting(site, site_url(addresses[0] if addresses else HOST, port), sockets):
        announce(addresses, port)
        if open_browser:
            open_in_browser(site_url(HOST, port))
        await stop.wait()
