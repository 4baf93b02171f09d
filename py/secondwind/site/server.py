"""Serves a built site on loopback."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HOST = "127.0.0.1"


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, which often has them wrong.
    extensions_map = {  # noqa: RUF012
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def end_headers(self) -> None:
        # Only files under static/ are named by their content.
        self.send_header(
            "Cache-Control", "max-age=600" if "/static/" in getattr(self, "path", "") else "no-cache"
        )
        super().end_headers()

    def handle(self) -> None:
        try:  # noqa: SIM105
            super().handle()
        except ConnectionError:
            pass  # A tab was closed in mid-download.

    def log_message(self, format: str, *args: object) -> None:
        """A player's terminal has no use for a request log."""


def make_server(site: Path, port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer((HOST, port), partial(SiteHandler, directory=str(site)))
