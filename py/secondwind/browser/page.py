"""The running page. Every event becomes an action, and every action ends in a redraw."""

import json
import time
from collections.abc import Callable
from random import SystemRandom
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from secondwind.app.arguments import Values, from_form
from secondwind.app.dispatch import dispatch
from secondwind.app.state import App
from secondwind.browser.device import BrowserDevice, in_background, shell
from secondwind.browser.screen import Screen, found
from secondwind.browser.storage import PREFIX, WebStorage
from secondwind.files import json_text, links
from secondwind.files.errors import Unreadable
from secondwind.files.keys import HEAD, RECORDS
from secondwind.views.render import draw

_TEXT_FIELD = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])"
_WITH_CONTROL = {"z": "undo", "Z": "redo", "y": "redo"}


def start() -> None:
    page = Page()
    listeners: dict[str, Callable[[Any], None]] = {
        "click": page.on_click,
        "submit": page.on_submit,
        "input": page.on_input,
        "change": page.on_change,
        "keydown": page.on_key,
        "paste": page.on_paste,
        "dragover": page.on_drag,
        "drop": page.on_drop,
        "hashchange": page.on_address,
        "storage": page.on_storage,
        "beforeunload": page.on_leave,
        "secondwind-update": page.on_update,
    }
    for name, listener in listeners.items():
        js.window.addEventListener(name, create_proxy(listener))
    page.screen.dialog.addEventListener("cancel", create_proxy(page.on_cancel))
    if js.location.hash:
        page.app.place.go(js.location.hash)
    page.act("take_embedded", {"stay": True})
    shell.ready()


def _form_values(form: Any) -> dict[str, Any]:
    entries = json.loads(js.JSON.stringify(js.Array.from_(js.FormData.new(form))))
    return from_form((name, value) for name, value in entries if isinstance(value, str))


class Page:
    def __init__(self) -> None:
        # SystemRandom, because a memory snapshot would give every start the same dice and ids.
        device = BrowserDevice(self._act_later)
        self.app = App(
            WebStorage("localStorage"), WebStorage("sessionStorage"), device, SystemRandom(), time.time
        )
        self.screen = Screen()
        self._last_typed: tuple[str, str] | None = None

    def act(self, name: str, values: Values, *, typing: bool = False) -> None:
        self._last_typed = None
        dispatch(self.app, name, values)
        self.screen.show(draw(self.app), typing=typing)
        if self.app.notice.text:
            self.screen.announce(self.app.notice.text)

    def _act_later(self, name: str, values: Values) -> None:
        """The user may have moved on, so the dialog and the field in hand are left alone."""
        self.act(name, {**values, "stay": True}, typing=True)

    def _run(self, control: Any, form: Any) -> None:
        name, arguments = json.loads(control.getAttribute("data-do"))
        self.act(name, {**(_form_values(form) if form else {}), **arguments})

    def on_click(self, event: Any) -> None:
        target = event.target
        control = found(target.closest("[data-do]:not(form), a[href^='#/']"))
        if control is None:
            # A tap on the backdrop must not throw away what was typed.
            if target.id == "dialog" and not self.app.place.dialog_typed:
                self.act("close", {})
        elif control.tagName != "A":
            self._run(control, found(control.closest("form")))
        elif not (event.ctrlKey or event.metaKey or event.shiftKey):
            event.preventDefault()
            self.act("go", {"address": control.getAttribute("href")})

    def on_submit(self, event: Any) -> None:
        event.preventDefault()
        if event.target.hasAttribute("data-do"):
            self._run(event.target, event.target)

    def on_input(self, event: Any) -> None:
        field = event.target
        # Inserted text can fire one event for each of its lines, all with the same value.
        state = (field.id, field.value) if field.tagName == "TEXTAREA" else None
        if state and state == self._last_typed:
            return
        self._take_input(field)
        self._last_typed = state

    def _take_input(self, field: Any) -> None:
        if field.hasAttribute("data-set"):
            value = field.checked if field.type == "checkbox" else field.value
            typed = (
                {"field": field.id}
                if field.matches("textarea, input:not([type=checkbox], [type=radio])")
                else {}
            )
            binding = json.loads(field.getAttribute("data-set"))
            self.act("set_field", {**binding, **typed, "value": value, "stay": True}, typing=True)
        elif field.name and (form := found(field.closest("form"))):
            self.act("type_in", {"form": _form_values(form), "stay": True}, typing=True)

    def on_change(self, event: Any) -> None:
        if event.target.matches("input[type=file]"):
            in_background(self._import(list(event.target.files)))
            # Or else choosing the same file again would be no change.
            event.target.value = ""

    def on_key(self, event: Any) -> None:
        key, command = getattr(event, "key", ""), event.ctrlKey or event.metaKey
        if command and key == "s":
            event.preventDefault()
            self.act("show", {"dialog": "save-page"})
        elif event.altKey or event.target.matches(_TEXT_FIELD) or self.app.place.dialog:
            return
        elif command and key in _WITH_CONTROL:
            event.preventDefault()
            self.act(_WITH_CONTROL[key.upper() if event.shiftKey and key == "z" else key], {})
        elif not command and self.app.place.shortcuts and (key.isalnum() or key == "?"):
            control = found(js.document.querySelector(f'[aria-keyshortcuts="{key.upper()}"]'))
            if control:
                event.preventDefault()
                control.click()

    def on_paste(self, event: Any) -> None:
        if event.target.matches(_TEXT_FIELD) or self.app.place.dialog:
            return
        if files := list(event.clipboardData.files):
            in_background(self._import(files))
        elif "{" in (text := event.clipboardData.getData("text/plain")) or links.ROUTE in text:
            self.act("import_text", {"text": text})

    def on_drag(self, event: Any) -> None:
        if "Files" in list(event.dataTransfer.types):
            event.preventDefault()

    def on_drop(self, event: Any) -> None:
        if files := list(event.dataTransfer.files):
            event.preventDefault()
            in_background(self._import(files))

    def on_address(self, _: Any) -> None:
        self.act("go", {"address": js.location.hash or "#/"})

    def on_cancel(self, event: Any) -> None:
        # A file picker's own cancel bubbles up to here.
        if event.target.id == "dialog":
            event.preventDefault()
            self.act("close", {})

    def on_storage(self, event: Any) -> None:
        cleared = not isinstance(event.key, str)
        if cleared or event.key.removeprefix(PREFIX).startswith((HEAD, *RECORDS)):
            self.act("catch_up", {"stay": True})

    def on_leave(self, event: Any) -> None:
        if self.app.ledger.unsaved:
            event.preventDefault()

    def on_update(self, _: Any) -> None:
        self.app.device.update_ready = True
        self._act_later("tell", {"text": ""})
        self.screen.announce("A new version is ready.")

    async def _import(self, files: list[Any]) -> None:
        self.act("import_files", {"files": [(file.name, await _content(file)) for file in files]})


async def _content(file: Any) -> bytes | Unreadable:
    try:
        json_text.require_size(file.size)
        return bytes((await file.arrayBuffer()).to_bytes())
    except Unreadable as error:
        return error
    except JsException:
        return Unreadable("The browser could not read it. It may be a folder, or have been moved.")
