"""The attributes that tie a control to an action, and other scraps of HTML that templates share."""

import json
import zlib
from collections.abc import Callable, Sequence
from fractions import Fraction

from markupsafe import Markup


def _attribute(name: str, value: object) -> str:
    # Single quotes spare JSON's own quotes from being escaped, which a screen does hundreds of times.
    text = json.dumps(value).replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return f"{name}='{text}'"


def submits(action: str, /, **arguments: object) -> Markup:
    """For a form. Its fields are added to the arguments."""
    return Markup(_attribute("data-do", [action, arguments]))


def do(action: str, /, **arguments: object) -> Markup:
    """For a button. Inside a form, it takes the form's fields too."""
    return Markup('type="button" ' + _attribute("data-do", [action, arguments]))


def move(name: str, /, **arguments: object) -> Markup:
    return do("play", move=name, **arguments)


def show(dialog: str, /, **arguments: object) -> Markup:
    return do("show", dialog=dialog, args=arguments)


def bind(path: Sequence[object], label: str, key: str) -> Markup:
    """For a control that is saved as it changes."""
    return Markup(_attribute("data-set", {"path": path, "label": label, "key": key}))


def field_id(*parts: object) -> str:
    """Stable across redraws, and safe whatever the user has named things."""
    return f"f{zlib.crc32(ascii(parts).encode()):08x}"


def icon(name: str) -> Markup:
    """One of assets/icons.txt."""
    name = "triangle-exclamation-point" if name == "warning" else name
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="#i-{name}"/></svg>')


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}".replace(".0%", "%")


class Remembered:
    """For `{% call remembered(a, b) %}`: the last HTML again, while a and b are the same frozen values."""

    def __init__(self) -> None:
        self._last: tuple[tuple[object, ...], str] = (), ""

    def __call__(self, *values: object, caller: Callable[[], str]) -> str:
        if list(map(id, values)) != list(map(id, self._last[0])):
            self._last = values, caller()
        return self._last[1]
