"""The hosted site: a page, files named by their hash, a manifest and a service worker. Links are relative."""

import hashlib
import json
from pathlib import Path

from secondwind.site import page
from secondwind.site.runtime import Part, Runtime

MANIFEST = "manifest.webmanifest"


class _StaticFiles:
    """Collects the files under static/. A name holds its content's hash, so two builds cannot mix."""

    def __init__(self) -> None:
        self.parts: dict[str, Part] = {}

    def add(self, name: str, part: Part) -> str:
        url = f"static/{name}.{hashlib.sha256(part.served).hexdigest()[:12]}{part.suffix}"
        self.parts[url] = part
        return url

    def copy(self, path: Path) -> str:
        return self.add(path.stem, Part(path.read_bytes(), path.suffix))


def _manifest(root: Path, files: _StaticFiles) -> bytes:
    manifest = json.loads((root / "assets" / MANIFEST).read_text("utf-8"))
    for icon in manifest["icons"]:
        icon["src"] = files.copy(root / "assets" / icon["src"])
    return json.dumps(manifest, indent=2).encode()


def _head(root: Path, files: _StaticFiles, styles: str) -> str:
    icons = root / "assets/app-icons"
    # Preloaded, so that the painted screen's font does not change when the app starts.
    fonts = [url for url in files.parts if "-latin-400-normal" in url or "-latin-700-normal" in url]
    return "\n".join(
        [
            *(f'<link rel="preload" as="font" href="{url}" crossorigin>' for url in fonts),
            f'<link rel="manifest" href="{MANIFEST}">',
            f'<link rel="icon" href="{files.copy(icons / "icon.svg")}">',
            f'<link rel="apple-touch-icon" href="{files.copy(icons / "icon-192.png")}">',
            f"<style>{styles}</style>",
        ]
    )


def site_files(root: Path, runtime: Runtime, version: str, site_url: str, licences: str) -> dict[str, bytes]:
    files = _StaticFiles()
    urls = {name: files.add(name, part) for name, part in runtime.parts.items()}
    styles = page.styles(root, files.copy)
    head = _head(root, files, styles)
    unhashed = {
        MANIFEST: Part(_manifest(root, files), ".webmanifest"),
        "licences.txt": Part(licences.encode(), ".txt"),
    }
    offline = files.parts | unhashed
    cached = [
        {"url": url, "integrity": page.digest(part.served), "packed": part.packed}
        for url, part in offline.items()
    ]
    # The id names the cache. A worker whose install fails deletes its cache, so two must never share an id.
    identity = json.dumps([cached, site_url, runtime.service_worker]).encode()
    build_id = hashlib.sha256(identity).hexdigest()[:16]
    listing = {name: {"url": urls[name], "size": len(part.served)} for name, part in runtime.parts.items()}
    settings = {"version": version, "build": build_id, "saved": False, "files": listing}
    shell_hash, styles_hash = page.digest(runtime.shell.encode()), page.digest(styles.encode())
    settings_block = page.json_block("settings", page.script_json(settings))
    index = page.render(
        root,
        "site",
        policy=f"default-src 'self'; script-src 'self' '{shell_hash}' 'unsafe-eval'; "
        f"connect-src 'self' data: ws: wss:; style-src '{styles_hash}'; img-src 'self' data: blob:; "
        "object-src 'none'",
        head=head,
        scripts=f"{settings_block}\n<script>{runtime.shell}</script>",
        interpreter=f"./{urls['interpreter']}",
        site_url=site_url,
    )
    worker = f"const BUILD = {json.dumps({'id': build_id, 'files': cached})};\n{runtime.service_worker}"
    return {
        "index.html": index.encode(),
        "service-worker.js": worker.encode(),
        # `secondwind table` answers with its address here, so the offline copy leaves it out.
        "table.json": b"{}",
        **{url: part.served for url, part in offline.items()},
    }
