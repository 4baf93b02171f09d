"""Gathers our licence, and those of the third-party code and fonts that both builds carry."""

import json
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from secondwind.site.runtime import DISTRIBUTIONS

INTRODUCTION = """Second Wind's licence comes first. The rest is work by others, each under its own licence.

PyScript is bundled from its published source with these changes: it loads no plugins, opens no IndexedDB
database, does not watch the page for new scripts, and imports its Python package precompiled."""

# npm packages of which nothing reaches the browser.
_BUILD_ONLY = ("esbuild", "@esbuild/", "@types/", "ws")


def _is_licence(name: str) -> bool:
    return name.upper().startswith(("LICENSE", "LICENCE", "COPYING", "NOTICE"))


def _runtime(root: Path) -> Iterator[tuple[str, str]]:
    """Pyodide's npm package has no licence file for itself or for what is compiled into it."""
    paths = (root / "assets/licences").glob("*.txt")
    for path in sorted(paths, key=lambda path: (path.stem != "Pyodide", path.stem.casefold())):
        yield path.stem, path.read_text("utf-8")


def _npm_text(root: Path, folder: Path, licence: str) -> str:
    """A package that only names its licence gets the standard text, in its author's name."""
    if texts := [path.read_text("utf-8") for path in sorted(folder.iterdir()) if _is_licence(path.name)]:
        return "\n".join(texts)
    standard = root / f"assets/licences/npm/{licence}.txt"
    author = json.loads((folder / "package.json").read_text("utf-8")).get("author")
    if standard.exists() and isinstance(author, str):
        return standard.read_text("utf-8").format(author=author)
    return ""


def _npm(root: Path) -> Iterator[tuple[str, str]]:
    for folder, package in json.loads((root / "package-lock.json").read_text("utf-8"))["packages"].items():
        name = folder.rpartition("node_modules/")[2]
        shipped = not (package.get("dev") or package.get("optional") or name.startswith(_BUILD_ONLY))
        if shipped and name not in ("", "pyodide"):
            licence = package["license"]
            yield f"{name} {package['version']} ({licence})", _npm_text(root, root / folder, licence)


def _python() -> Iterator[tuple[str, str]]:
    for name in DISTRIBUTIONS:
        texts = [path.read_text("utf-8") for path in metadata.files(name) or [] if _is_licence(path.name)]
        yield f"{name} {metadata.version(name)}", "\n".join(texts)


def licences(root: Path) -> str:
    ours = "Second Wind", (root / "LICENSE").read_text("utf-8")
    # npm may install one version of a package in several places.
    texts = dict([ours, *_runtime(root), *_npm(root), *_python()])
    if empty := [title for title, text in texts.items() if not text.strip()]:
        raise ValueError(f"No licence text for {', '.join(empty)}: see docs/runtime.md.")
    sections = (f"{title}\n{'=' * len(title)}\n\n{text.strip()}" for title, text in texts.items())
    return "\n\n\n".join([INTRODUCTION, *sections]) + "\n"
