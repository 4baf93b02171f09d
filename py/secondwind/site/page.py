"""Turns index.html into a page of either build: styles, icons, PyScript's configuration and the shell."""

import base64
import hashlib
import html
import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from secondwind.ui.render import draw
from secondwind.warm_up import throwaway_app

FONT_FACES = ("400", "400-italic", "700")
FONT_SUBSETS = ("latin", "latin-ext")


def digest(content: bytes) -> str:
    """A hash in the form that a Content-Security-Policy and `integrity` take."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def script_json(value: object) -> str:
    """JSON that no text can break out of: a script element ends only at a "<"."""
    return json.dumps(value).replace("<", "\\u003c")


def json_block(name: str, text: str) -> str:
    return f'<script type="application/json" id="shell-{name}">{text}</script>'


def styles(root: Path, font_url: Callable[[Path], str]) -> str:
    sheets = [*sorted((root / "assets/styles").glob("*.css")), root / "assets/boot/shell.css"]
    return "\n".join([*_font_faces(root, font_url), *(sheet.read_text("utf-8") for sheet in sheets)])


def _font_faces(root: Path, font_url: Callable[[Path], str]) -> list[str]:
    package = root / "node_modules/@fontsource/alegreya"
    ranges = json.loads((package / "unicode.json").read_text("utf-8"))
    faces = []
    for face in FONT_FACES:
        weight, _, slant = face.partition("-")
        style = slant or "normal"
        # Where ranges overlap the last face wins, and it should be the one that every page loads anyway.
        for subset in reversed(FONT_SUBSETS):
            url = font_url(package / f"files/alegreya-{subset}-{weight}-{style}.woff2")
            faces.append(
                f"@font-face {{ font-family: Alegreya; font-weight: {weight}; font-style: {style}; "
                f"font-display: swap; src: url({url}); unicode-range: {ranges[subset]}; }}"
            )
    return faces


def _sprite(root: Path) -> str:
    symbols = []
    for name in (root / "assets/icons.txt").read_text("utf-8").split():
        icon = root / f"node_modules/lucide-static/icons/{name}.svg"
        if not icon.exists():
            raise ValueError(f"assets/icons.txt: Lucide has no icon named {name!r}")
        drawing = "".join(re.findall(r"<\w+ [^<>]*/>", icon.read_text("utf-8")))
        symbols.append(f'<symbol id="i-{name}" viewBox="0 0 24 24">{drawing}</symbol>')
    return f"<div hidden><svg>{''.join(symbols)}</svg></div>"


def _python_script(root: Path, tag: re.Match[str], interpreter: str) -> str:
    config = tomllib.loads((root / tag["config"]).read_text("utf-8")) | {"interpreter": interpreter}
    main = (root / tag["src"]).read_text("utf-8")
    return f'<script type="py" config="{html.escape(json.dumps(config))}">\n{main}</script>'


def render(
    root: Path,
    build: Literal["site", "saved"],
    *,
    policy: str,
    head: str,
    scripts: str,
    interpreter: str,
    site_url: str = "",
) -> str:
    page = re.sub(
        r"<!-- (?P<only>unbuilt|site|saved) -->(?P<html>.*?)<!-- /(?P=only) -->",
        lambda block: block["html"] if block["only"] == build else "",
        (root / "index.html").read_text("utf-8"),
        flags=re.DOTALL,
    )
    page = re.sub(
        r'<script type="py" src="(?P<src>.+?)" config="(?P<config>.+?)"></script>',
        lambda tag: _python_script(root, tag, interpreter),
        page,
    )
    if site_url:
        page = page.replace('id="shell-origin"', f'id="shell-origin" href="{html.escape(site_url)}"')
    # GitHub Pages sets no headers, so the policy travels in the page.
    policy += "; base-uri 'none'; form-action 'none'"
    meta = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    welcome = draw(throwaway_app(is_saved_page=build == "saved")).page
    slots = {"policy": meta, "head": head, "sprite": _sprite(root), "welcome": welcome, "scripts": scripts}
    return re.sub(r"<!-- build:(\w+) -->", lambda slot: slots[slot[1]], page)
