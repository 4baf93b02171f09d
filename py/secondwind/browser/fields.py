"""When what is typed in a field reaches the app: at once, after a pause, or when it is finished."""

import json
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy

from secondwind.app.navigation import Navigation
from secondwind.browser.screen import Screen, found
from secondwind.browser.tap_guard import TEXT_FIELD
from secondwind.files.arguments import Values, from_form

_PAUSE_MS = 400
_ALL_AT_ONCE = ("insertFromPaste", "insertFromDrop")

Report = Callable[[str, Values], None]


def form_values(form: Any) -> dict[str, Any]:
    entries = json.loads(js.JSON.stringify(js.Array.from_(js.FormData.new(form))))
    return from_form((name, value) for name, value in entries if isinstance(value, str))


def form_labels(form: Any) -> dict[str, str]:
    """By the field's name, for a message about what was typed there."""
    fields = form.querySelectorAll(".field > [name]")
    return {field.name: field.labels[0].textContent.strip() for field in fields if field.labels.length}


class Timer:
    def __init__(self, then: Callable[[], None]) -> None:
        self._then, self._id = create_proxy(then), 0

    def restart(self, milliseconds: int = 0) -> None:
        js.clearTimeout(self._id)
        self._id = js.setTimeout(self._then, milliseconds)


class Fields:
    def __init__(
        self, screen: Screen, navigation: Callable[[], Navigation], report: Report, report_unseen: Report
    ) -> None:
        """Both reports run an action. The first redraws too."""
        self._navigation = navigation
        self._screen, self._report, self._report_unseen = screen, report, report_unseen
        self._last_text: tuple[str, str] | None = None
        self._lazy_field: Any = None
        self._pause = Timer(lambda: self._report_lazy_field(report))
        # The id of a number field that has just been left.
        self._left = ""
        self._leaving = Timer(self._finish_number)
        self._pressing = self._focused_by_press = False

    @property
    def listeners(self) -> dict[str, Callable[[Any], None]]:
        return {
            "input": self._on_input,
            "focusin": self._on_focus,
            "change": self._on_leave,
            "focusout": self._on_leave,
            "mousedown": self._on_press,
            "mouseup": self._on_release,
            "dragend": self._on_release,
        }

    @property
    def waiting(self) -> bool:
        """Whether some text has yet to be reported."""
        return self._lazy_field is not None

    def catch_up(self) -> None:
        """Before any other action, which must find the latest text."""
        self._last_text = None
        self._report_lazy_field(self._report_unseen)

    def _on_input(self, event: Any) -> None:
        field = event.target
        # A list that opens under the mouse keeps the release to itself.
        self._pressing = False
        if field.hasAttribute("data-lazy"):
            self._lazy_field = field
            self._pause.restart(0 if getattr(event, "inputType", "") in _ALL_AT_ONCE else _PAUSE_MS)
            return
        # Inserted text can fire one event for each of its lines, all with the same value.
        text = (field.id, field.value) if field.tagName == "TEXTAREA" else None
        if text and text == self._last_text:
            return
        if field.hasAttribute("data-set"):
            self._report_bound(field)
        else:
            self._report_form(field, self._report)
        self._last_text = text

    def _report_bound(self, field: Any) -> None:
        change = json.loads(field.getAttribute("data-set"))
        change["value"] = field.checked if field.type == "checkbox" else field.value
        if field.matches(TEXT_FIELD):
            change["field"] = field.id
        if field.hasAttribute("data-number"):
            self._report("type_number", {"change": change})
        else:
            self._report("set_field", change)

    def _report_form(self, field: Any, report: Report) -> None:
        if field.name and (form := found(field.closest("form"))):
            report("type_in", {"form": form_values(form)})

    def _report_lazy_field(self, report: Report) -> None:
        field, self._lazy_field = self._lazy_field, None
        if field is not None:
            self._report_form(field, report)

    def _on_focus(self, event: Any) -> None:
        # A redraw that gives the focus back must leave the caret where it was.
        if event.target.matches("[data-number]") and not self._screen.morphing:
            event.target.select()
            self._focused_by_press = self._pressing

    def _on_leave(self, event: Any) -> None:
        """Enter fires a change too. The redraw waits until the focus has arrived and any press is over,
        or it could move the button that is being pressed from under the finger."""
        if event.target.matches("[data-set][data-number]") and not self._screen.morphing:
            self._left = event.target.id
            if not self._pressing:
                self._leaving.restart()

    def _on_press(self, event: Any) -> None:
        self._pressing = event.button == 0 and event.target.tagName != "SELECT"

    def _on_release(self, event: Any) -> None:
        # The press that focuses a field goes on to place the caret, which undoes the selection.
        if self._focused_by_press and event.target.matches("[data-number]:focus"):
            event.preventDefault()
            event.target.select()
        self._pressing = self._focused_by_press = False
        if self._left:
            self._leaving.restart()

    def _finish_number(self) -> None:
        field, self._left = self._left, ""
        # A tap's own action may have finished it already, and has a message on show.
        if self._navigation().unfinished.get("field") == field:
            self._report("finish_typing", {})
