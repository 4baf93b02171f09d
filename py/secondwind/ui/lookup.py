"""Finds a template and its view: the game's own first, then its mechanics', and then the defaults in games/.

ui/ mirrors the folders that it draws, so the dialogs of `fudge.fatigue.resting` are in fudge/fatigue/dialogs.
Templates are named without ".html".
"""

import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from jinja2 import FileSystemLoader, ModuleLoader, StrictUndefined, TemplateNotFound

from secondwind.games import GAMES
from secondwind.ui.compiling import QuickEnvironment

V = TypeVar("V", bound=type)
_HERE = Path(__file__).parent

# By template.
VIEWS: dict[str, type[Any]] = {}

# Everything that a template prints is escaped, and a misspelt name is an error.
jinja = QuickEnvironment(
    # The build compiles the templates, as that is slow in a browser.
    loader=ModuleLoader(_HERE / "compiled") if sys.platform == "emscripten" else FileSystemLoader(_HERE),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    # The saved page has no second copy of a template that its snapshot has loaded.
    cache_size=-1,
)


def draws(*templates: str) -> Callable[[V], V]:
    def register(view: V) -> V:
        VIEWS.update(dict.fromkeys(templates, view))
        return view

    return register


@cache
def folders(game: str) -> tuple[str, ...]:
    """A later mechanic comes first, as it may replace an earlier one's moves. Their views are imported."""
    modules = (GAMES[game].character.__module__, *(each.__name__ for each in GAMES[game].mechanics[::-1]))
    found = tuple(dict.fromkeys((*("/".join(each.split(".")[1:3]) for each in modules), "games")))
    for package in (f"secondwind.ui.{each.replace('/', '.')}" for each in found):
        if find_spec(package.rpartition(".")[0]) and find_spec(package):
            import_module(package)
    return found


@cache
def candidates(game: str, name: str) -> tuple[str, ...]:
    return tuple(f"{folder}/{name}" for folder in folders(game))


@cache
def exists(template: str) -> bool:
    try:
        jinja.get_template(f"{template}.html")
    except TemplateNotFound:
        return False
    return True


@cache
def game_template(game: str, name: str) -> str:
    """The file for an `import` or an `include`. The last resort is the shared one, which may be missing."""
    return f"{next(filter(exists, candidates(game, name)), name)}.html"


@cache
def mechanic_templates(game: str, name: str) -> list[str]:
    """That file from each mechanic which has one, in the game's order."""
    return [f"{each}.html" for each in reversed(candidates(game, name)) if exists(each)]


def view_for(templates: Iterable[str]) -> type[Any] | None:
    return next(filter(None, map(VIEWS.get, templates)), None)


@cache
def dialog_templates(game: str, name: str) -> tuple[str, ...]:
    """`game` is "" for a dialog that is about no record."""
    own = candidates(game, f"dialogs/{name}") if game else ()
    return (*own, f"dialogs/{name}", f"sync/dialogs/{name}")


def dialog_view(game: str, name: str) -> type[Any] | None:
    """A dialog with nothing to work out needs only a template, and gets one of the two plain views."""
    *own, shared, _ = templates = dialog_templates(game, name)
    if view := view_for(templates):
        return view
    return VIEWS["games/dialog"] if any(map(exists, own)) else VIEWS["dialog"] if exists(shared) else None
