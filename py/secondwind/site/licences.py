"""Gathers the licences of the third-party code and type that both builds carry."""

import json
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from secondwind.site.runtime import DISTRIBUTIONS

INTRODUCTION = """Second Wind includes the following work by others, each under its own licence.

PyScript is bundled from its published source with these changes: it loads no plugins, opens no IndexedDB
database, does not watch the page for new scripts, and imports its Python package precompiled.
Pyodide's JavaScript is bundled from its npm package; its source is at https://github.com/pyodide/pyodide."""

# npm packages of which nothing reaches the browser.
_BUILD_ONLY = ("esbuild", "@esbuild/", "@types/", "ws")


def _is_licence(name: str) -> bool:
    return name.upper().startswith(("LICENSE", "LICENCE", "COPYING", "NOTICE"))


def _npm(root: Path) -> Iterator[tuple[str, str]]:
    for folder, package in json.loads((root / "package-lock.json").read_text("utf-8"))["packages"].items():
        name = folder.rpartition("node_modules/")[2]
        if (
            folder
            and not package.get("dev")
            and not package.get("optional")
            and not name.startswith(_BUILD_ONLY)
        ):
            texts = [
                path.read_text("utf-8")
                for path in sorted((root / folder).iterdir())
                if _is_licence(path.name)
            ]
            yield f"{name} {package['version']} ({package['license']})", "\n".join(texts)


def _python() -> Iterator[tuple[str, str]]:
    for name in DISTRIBUTIONS:
        texts = [path.read_text("utf-8") for path in metadata.files(name) or [] if _is_licence(path.name)]
        yield f"{name} {metadata.version(name)}", "\n".join(texts)


def licences(root: Path) -> str:
    # Pyodide's npm package has no licence file for itself or for what is compiled into it.
    runtime = [
        (path.stem, path.read_text("utf-8")) for path in sorted((root / "assets/licences").glob("*.txt"))
    ]
    sections = (
        f"{title}\n{'=' * len(title)}\n\n{text.strip()}"
        for title, text in [*runtime, *_npm(root), *_python()]
    )
    return "\n\n\n".join([INTRODUCTION, *sections]) + "\n"
