"""Putting a drawn screen into the document, and keeping the address, the focus and the dialog in step."""

from typing import Any

import js

from secondwind.app.ports import Attention
from secondwind.browser.device import js_object, shell
from secondwind.browser.history import History
from secondwind.ui.render import Drawing

_FOCUSABLE = "a[href], button, input, select, textarea, summary"
_PAST_ANY_TEXT = 2**30


def found(node: Any) -> Any:
    """None for JavaScript's null, which reaches Python as a falsy object of its own."""
    return node if hasattr(node, "nodeType") else None


class Screen:
    def __init__(self) -> None:
        self._app, self.dialog, self._announcer = map(
            js.document.getElementById, ("app", "dialog", "announcer")
        )
        self.history = History()
        # A morph may move the focused element, which fires focus events that are not the user's.
        self.morphing = False
        self._shown: Drawing | None = None
        # The part of the page where the focus last was, to go back to if its control disappears.
        self._section = ""

    def show(self, drawing: Drawing, *, typing: bool) -> None:
        before, self._shown = self._shown, drawing
        if before is None or not before.dialog:
            section = found(
                js.document.activeElement.closest("#app [id]:not(input, select, textarea, button)")
            )
            self._section = section.id if section else ""
        if before is None or drawing.frame != before.frame:
            self._morph(self._app, drawing.frame, typing=typing)
        for id, html in drawing.regions.items():
            if before is None or html != before.regions.get(id):
                self._morph(js.document.getElementById(id), html, typing=typing)
        self._show_dialog(drawing, before, typing=typing)
        if before is None or drawing.title != before.title:
            js.document.title = drawing.title
        if drawing.attention != (was := before.attention if before else Attention()):
            newly_needed = drawing.attention.needed_for not in ("", was.needed_for)
            shell.attend(drawing.attention.fighting, newly_needed)
        if before is None or drawing.address != before.address:
            self._arrive(drawing.address, first=before is None)
        elif not drawing.dialog and self._section:
            self._keep_focus()
        if drawing.dialog:
            self.history.add_entry_for_dialog()

    def announce(self, text: str) -> None:
        self._announcer.textContent = text

    def shut_menu(self, tapped: Any = None) -> bool:
        """Whether one was open. A tap on its own button is left to the browser."""
        for menu in js.document.querySelectorAll(".dropdown[open]"):
            if not menu.firstElementChild.contains(tapped or js.document):
                if menu.contains(js.document.activeElement):
                    menu.firstElementChild.focus(js_object(preventScroll=True))
                menu.open = False
                return True
        return False

    def _morph(self, element: Any, html: str, *, typing: bool) -> None:
        self.morphing = True
        try:
            shell.morph(element, html, typing)
        finally:
            self.morphing = False

    def _show_dialog(self, drawing: Drawing, before: Drawing | None, *, typing: bool) -> None:
        another = before is None or drawing.dialog_name != before.dialog_name
        if another and self.dialog.open:
            self.dialog.close()
        if another:
            self.dialog.replaceChildren()
        if drawing.dialog:
            self._morph(self.dialog, drawing.dialog, typing=typing)
            if not self.dialog.open:
                self.dialog.showModal()
                self.dialog.scrollTop = 0
                self._put_caret_at_end()
            elif not self.dialog.contains(js.document.activeElement):
                self.dialog.querySelector("h2").focus()

    def _put_caret_at_end(self) -> None:
        """A browser starts before the text, where typing would garble a draft."""
        field = js.document.activeElement
        if field.matches("textarea, [type=text]:not([data-number])"):
            field.selectionStart = field.selectionEnd = _PAST_ANY_TEXT

    def _arrive(self, address: str, *, first: bool) -> None:
        pushed = self.history.arrive(address, first=first)
        if not first:
            # Back and forward restore their own scroll position.
            if pushed:
                js.window.scrollTo(0, 0)
            js.document.getElementById("main").focus(js_object(preventScroll=True))

    def _keep_focus(self) -> None:
        if js.document.activeElement.tagName != "BODY":
            return
        section = found(js.document.getElementById(self._section))
        control = section and found(section.querySelector(_FOCUSABLE))
        (control or js.document.getElementById("main")).focus(js_object(preventScroll=True))
