"""The attributes that tie a control to an action, and other scraps of HTML that templates share."""

import json
import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import fields, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Self, TypeVar, cast

from markupsafe import Markup

from secondwind.app.commands import Command, require_fit
from secondwind.app.dispatch import check
from secondwind.games import GAMES
from secondwind.ui.lookup import dialog_view

T = TypeVar("T")
_MOST_CACHED = 1000
_made: dict[Hashable, Any] = {}


def _attribute(name: str, value: object) -> str:
    # Single quotes spare JSON's own quotes from being escaped, which a screen does hundreds of times.
    text = json.dumps(value).replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return f"{name}='{text}'"


class Control(Command):
    """A command that prints as a button's attributes. In a form, the button takes its fields too."""

    def __html__(self) -> str:
        return self._attributes

    @cached_property
    def _attributes(self) -> str:
        return f'type="button" {submits(self)}'

    def keeping_dialog(self, keep: bool = True) -> Self:
        return replace(self, keep_dialog=keep)

    def given(self, **arguments: object) -> "Control":
        return _checked(replace(self, arguments={**self.arguments, **arguments}))

    def or_else(self, dialog: str) -> Self:
        return replace(self, if_refused=dialog and show(dialog).arguments["dialog"])


def submits(command: Command | None) -> Markup:
    """The attribute that makes a form run the command, with its fields added to the arguments."""
    if command is None:
        return Markup()
    return Markup(_attribute("data-do", [getattr(command, each.name) for each in fields(Command)]))


def do(action: str, /, **arguments: object) -> Control:
    return _cached(repr((action, arguments)), lambda: _checked(Control(action, arguments)))


def _checked(control: Control) -> Control:
    """Checked as it is drawn, so that a misspelt argument fails any test that draws the screen."""
    check(control)
    return control


def _cached(key: Hashable, make: Callable[[], T]) -> T:
    """A redraw asks for the same hundred controls again, and checking and writing one is slow."""
    if key not in _made:
        if len(_made) >= _MOST_CACHED:
            _made.clear()
        _made[key] = make()
    return cast("T", _made[key])


def once(*inputs: Hashable, caller: Callable[[], str]) -> str:
    """For a `call` block with only a few forms. `inputs` are its name and all that it reads."""
    return _cached(inputs, caller)


def move(name: str, /, **arguments: object) -> Control:
    return do("play", move=name, **arguments)


def show(dialog: str, /, **arguments: object) -> Control:
    return _cached(repr(("show", dialog, arguments)), lambda: _showing(dialog, arguments))


def _showing(dialog: str, arguments: dict[str, object]) -> Control:
    views = filter(None, (dialog_view(game, dialog) for game in ("", *GAMES.loaded)))
    require_fit(dialog, arguments, ([view.__init__, view.prepare] for view in views))
    return Control("show", {"dialog": dialog, "args": arguments})


def asks(text: str) -> Control:
    """Shows the text and keeps the dialog open, for a form in which Enter could mean several things."""
    return do("tell", text=text).keeping_dialog()


def bind(path: Sequence[object], label: str, key: str) -> Markup:
    """For a control that is saved as it changes."""
    return Markup(_attribute("data-set", {"path": path, "label": label, "key": key}))


def field_id(*names: object) -> str:
    """Stable across redraws, and safe whatever the user has named things."""
    return f"f{zlib.crc32(ascii(names).encode()):08x}"


@cache
def icon(name: str) -> Markup:
    """One of assets/icons.txt."""
    name = "triangle-exclamation-point" if name == "warning" else name
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="#i-{name}"/></svg>')


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}".replace(".0%", "%")
