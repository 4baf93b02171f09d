"""The web server: the site's files, /table.json and /relay."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from aiohttp import web

from secondwind.site.server import cache_control, content_type
from secondwind.site.table import limits
from secondwind.site.table.connection import Connection
from secondwind.site.table.relay import Relay


def _files(site: Path) -> dict[str, Path]:
    """Listed beforehand, so that no request's path ever reaches the file system."""
    site = site.resolve()
    inside = (path for path in site.rglob("*") if path.is_file() and path.resolve().is_relative_to(site))
    return {"/": site / "index.html"} | {f"/{path.relative_to(site).as_posix()}": path for path in inside}


class _Server(web.Server):
    def __init__(self, site: Path, address: Callable[[], str], relay: Relay) -> None:
        super().__init__(self._respond, access_log=None, keepalive_timeout=limits.IDLE_SECONDS)
        self._files = _files(site)
        self._address = address
        self._relay = relay
        self._relayed = 0

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        if len(self.connections) > limits.SOCKETS:
            # Not at once: aiohttp's task for it has yet to start, and would fail.
            asyncio.get_running_loop().call_soon(transport.abort)

    def pre_shutdown(self) -> None:
        # A polite close would wait for downloads, and for phones that are asleep. And asyncio prints a
        # traceback if a transport is aborted while it sends a file.
        for handler in self.connections:
            if handler.transport:
                with contextlib.suppress(OSError):
                    handler.transport.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        super().pre_shutdown()

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.method not in ("GET", "HEAD"):
            raise web.HTTPMethodNotAllowed(request.method, ["GET", "HEAD"])
        if request.path == "/relay":
            return await self._join(request)
        if request.path == "/table.json":
            return web.json_response({"site": self._address()}, headers={"Cache-Control": "no-store"})
        if file := self._files.get(request.path):
            headers = {"Content-Type": content_type(file), "Cache-Control": cache_control(request.path)}
            return web.FileResponse(file, headers=headers)
        raise web.HTTPNotFound

    async def _join(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.transport is None or self._relayed >= limits.RELAY_CONNECTIONS:
            raise web.HTTPServiceUnavailable(text="The relay is full.")
        connection = Connection(request.transport)
        if connection.socket.can_prepare(request).protocol != "mqtt":
            raise web.HTTPBadRequest(text="This is MQTT over WebSocket.")
        self._relayed += 1
        try:
            await connection.socket.prepare(request)
            await self._relay.serve(connection)
            await connection.socket.close(drain=False)
        finally:
            self._relayed -= 1
            connection.drop()
        return connection.socket


@contextlib.asynccontextmanager
async def hosting(
    site: Path, address: Callable[[], str], sockets: list[socket.socket]
) -> AsyncIterator[Relay]:
    """Serves on the sockets, and tells the app that the room reaches it at whatever `address` then gives."""
    relay = Relay()
    await relay.start()
    runner = web.ServerRunner(_Server(site, address, relay), shutdown_timeout=1)
    await runner.setup()
    try:
        for each in sockets:
            await web.SockSite(runner, each).start()
        yield relay
    finally:
        await runner.cleanup()
        await relay.shutdown()
