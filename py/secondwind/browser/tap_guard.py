"""Stops double taps and held keys before the page or the browser acts on them."""

from collections.abc import Callable
from typing import Any

import js

from secondwind.app import shortcuts
from secondwind.app.double_taps import DoubleTaps, Press
from secondwind.browser.screen import found

TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=file])"
# A text area that mostly holds one line. Shift+Enter begins another.
ENTER_SUBMITS = "[data-enter-submits] textarea"
TAKES_LETTERS = f"select, {TEXT_FIELD}"
_CONTROL = "a[href], button, input, label, select, summary, textarea"
_MODIFIERS = ("Alt", "AltGraph", "CapsLock", "Control", "Meta", "Shift")


def shortcut_of(event: Any) -> str:
    # A browser's autofill sends key events that have no key.
    if not hasattr(event, "key"):
        return ""
    control = event.ctrlKey or event.metaKey
    name = shortcuts.shortcut(event.key, event.code, control=control, shift=event.shiftKey, alt=event.altKey)
    return name if name == shortcuts.SAVE or not event.target.matches(TAKES_LETTERS) else ""


def control_for(shortcut: str) -> Any:
    return found(js.document.querySelector(f'#app [aria-keyshortcuts="{shortcut}"]'))


def _repeatable(control: Any) -> str:
    """A redraw reuses elements for other controls, so one is known by what it does, or by a name given."""
    if control is None or not control.hasAttribute("data-repeats"):
        return ""
    return str(control.getAttribute("data-repeats") or control.getAttribute("data-do"))


def _stop(event: Any) -> None:
    event.preventDefault()
    event.stopImmediatePropagation()


class TapGuard:
    """A click with no pointer behind it comes from a key, a label or a script, and passes."""

    def __init__(self) -> None:
        self.taps = DoubleTaps()
        self._touching: Press | None = None

    @property
    def listeners(self) -> dict[str, Callable[[Any], None]]:
        """For the window's capture phase."""
        return {
            "pointerdown": self._on_pointer_down,
            "pointercancel": self._on_pointer_cancel,
            "mousedown": self._on_mouse_down,
            "click": self._on_click,
            "keydown": self._on_key,
        }

    def _on_pointer_down(self, event: Any) -> None:
        target = event.target
        control = found(target.closest(_CONTROL))
        # Two or three clicks in a field select its text.
        repeatable = f"#{target.id}" if target.matches(TEXT_FIELD) else _repeatable(control)
        acts = control is not None or target.id == "dialog"
        press = Press(event.timeStamp, (event.clientX, event.clientY), repeatable, acts)
        self._touching = press if event.button == 0 else None

    def _on_pointer_cancel(self, _: Any) -> None:
        self._touching = None

    def _on_mouse_down(self, event: Any) -> None:
        """It would move the focus, or open a list. A touch sends one too, just before its click."""
        if self._touching and self.taps.is_echo(self._touching):
            _stop(event)

    def _on_click(self, event: Any) -> None:
        press, self._touching = self._touching, None
        if press and not self.taps.admit(press, event.timeStamp):
            _stop(event)

    def _on_key(self, event: Any) -> None:
        if not hasattr(event, "key") or event.key in _MODIFIERS:
            return
        self._touching = None
        acts, repeatable = self._purpose(event)
        chord = f"{event.ctrlKey or event.metaKey} {event.shiftKey} {event.key}"
        press = Press(event.timeStamp, chord, repeatable, acts, held=event.repeat)
        if not self.taps.admit(press, press.time):
            _stop(event)

    def _purpose(self, event: Any) -> tuple[bool, str]:
        """Whether the key does more than type or move, and the repeatable control that it works."""
        if name := shortcut_of(event):
            # Stepping back through several changes is what quick presses of Ctrl+Z mean everywhere.
            return True, name if name in (shortcuts.UNDO, shortcuts.REDO) else _repeatable(control_for(name))
        types = {
            "Enter": "textarea" if event.shiftKey else f"textarea:not({ENTER_SUBMITS})",
            " ": TAKES_LETTERS,
        }.get(event.key)
        if types is None or event.isComposing or event.target.matches(types):
            return False, ""
        control = found(event.target.closest(_CONTROL))
        return control is not None or event.key == "Enter", _repeatable(control)
