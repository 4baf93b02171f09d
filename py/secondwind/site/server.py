"""Serves a built site on loopback."""

import mimetypes
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HOST = "127.0.0.1"

# Windows takes these from its registry, which often has them wrong.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def content_type(file: Path) -> str:
    return _CONTENT_TYPES.get(file.suffix) or mimetypes.guess_type(file.name)[0] or "application/octet-stream"


def cache_control(path: str) -> str:
    # Only files under static/ are named by their content.
    return "max-age=600" if "/static/" in path else "no-cache"


def site_url(host: str, port: int) -> str:
    return f"http://{host}:{port}/"


def open_in_browser(url: str) -> None:
    # Some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


class SiteHandler(SimpleHTTPRequestHandler):
    extensions_map = _CONTENT_TYPES

    def end_headers(self) -> None:
        self.send_header("Cache-Control", cache_control(getattr(self, "path", "")))
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab was closed in mid-download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """A player's terminal has no use for a request log."""


def make_server(site: Path, port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer((HOST, port), partial(SiteHandler, directory=str(site)))
