"""The saved page: the whole app in one HTML file that runs from file:// with no network."""

import base64
import html
import re
import secrets
from pathlib import Path

from secondwind.site import page
from secondwind.site.runtime import SITE_ONLY, Part, Runtime

FILE_NAME = "second-wind.html"


def _data_url(path: Path, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"


def template(root: Path, runtime: Runtime, version: str, licences: str) -> str:
    """The page with @@SLOTS@@ left open, for `fill` here and assets/boot/save-page.js in the browser."""
    styles = page.styles(root, lambda font: _data_url(font, "font/woff2"))
    icon = _data_url(root / "assets/app-icons/icon.svg", "image/svg+xml")
    settings = {
        "version": version,
        "saved": True,
        "files": {name: {} for name in [*runtime.parts, "template"] if name != SITE_ONLY},
    }
    scripts = [
        page.json_block("settings", page.script_json(settings)),
        page.json_block("site-url", "@@SITE@@"),
        page.json_block("data", "@@DATA@@"),
        f'<script nonce="@@NONCE@@">{runtime.shell}</script>',
        "@@PARTS@@",
        f'<script type="text/plain" id="licences">\n{licences}</script>',
    ]
    return page.render(
        root,
        "saved",
        # A nonce, because a hash cannot cover the import map, which holds a new blob address at each start.
        policy="default-src 'none'; script-src 'nonce-@@NONCE@@' blob: 'unsafe-eval'; "
        f"connect-src data: ws: wss:; style-src '{page.digest(styles.encode())}'; "
        "font-src data:; img-src data: blob:",
        head=f'<link rel="icon" href="{icon}">\n<style>{styles}</style>',
        scripts="\n".join(scripts),
        interpreter="app://runtime/interpreter.js",
    )


def to_base85(content: bytes) -> str:
    """As assets/boot/base85.js reads it: with no "<", which could end a script element."""
    return base64.b85encode(content).decode().replace("<", ".")


def _part_block(name: str, part: Part) -> str:
    return f'<script type="application/gzip" id="part-{name}">{to_base85(part.gzipped)}</script>'


def fill(parts: dict[str, Part], site_url: str) -> str:
    slots = {
        "NONCE": secrets.token_hex(16),
        "SITE": page.script_json(site_url),
        "ADDRESS": html.escape(site_url),
        "DATA": page.script_json(""),
        "PARTS": "\n".join(_part_block(name, part) for name, part in parts.items() if name != SITE_ONLY),
    }
    return re.sub("@@([A-Z]+)@@", lambda slot: slots[slot[1]], parts["template"].content.decode())
