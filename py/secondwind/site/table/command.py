"""Runs the table until it is told to stop."""

import asyncio
import contextlib
import logging
import signal
import socket
from collections.abc import Callable
from pathlib import Path

from secondwind.site.server import HOST, open_in_browser, site_url
from secondwind.site.table.addresses import EVERYWHERE, room_addresses
from secondwind.site.table.banner import announce
from secondwind.site.table.host import hosting


class Room:
    """Where the phones find this computer. The GM's page keeps asking, so a new network needs no restart."""

    def __init__(self, find: Callable[[], list[str]], port: int) -> None:
        self._find, self._port, self.addresses = find, port, find()

    def site(self) -> str:
        """Phones store data under the address, so it changes only when it is gone and there is another."""
        found = self._find()
        if found and not (self.addresses and self.addresses[0] in found):
            self.addresses = found
            print("This computer has a new address.")
            announce(found, self._port)
        return site_url(self.addresses[0] if self.addresses else HOST, self._port)


async def run(site: Path, host: str, sockets: list[socket.socket], open_browser: bool) -> None:
    # They report every dropped phone, and every browser that tries HTTPS first.
    for library in ("aiohttp", "amqtt", "transitions"):
        logging.getLogger(library).addHandler(logging.NullHandler())

    stop = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)

    port = sockets[0].getsockname()[1]
    find = room_addresses if host == EVERYWHERE else lambda: [host]
    room = Room(find, port)
    async with hosting(site, room.site, sockets):
        announce(room.addresses, port)
        if open_browser:
            open_in_browser(site_url(HOST, port))
        await stop.wait()
