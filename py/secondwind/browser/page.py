"""The running page. Every event becomes an action, and every action ends in a redraw."""

import json
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, islice
from random import SystemRandom
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import JsException, create_proxy

from secondwind.app import shortcuts
from secondwind.app.commands import Command
from secondwind.app.dispatch import dispatch
from secondwind.app.idle import idle_work
from secondwind.app.ports import NotLoadedYet
from secondwind.browser.device import BrowserDevice, in_background, shell
from secondwind.browser.fields import Fields, Timer, form_labels, form_values
from secondwind.browser.screen import Screen, found
from secondwind.browser.storage import PREFIX, WebStorage
from secondwind.browser.tap_guard import ENTER_SUBMITS, TAKES_LETTERS, TapGuard, control_for, shortcut_of
from secondwind.core.text.formatting import listing
from secondwind.files import json_text, links
from secondwind.files.arguments import Values
from secondwind.files.errors import Unreadable
from secondwind.files.keys import LAST_ANSWER, NAVIGATION, SCREEN
from secondwind.startup import new_app
from secondwind.ui.render import draw
from secondwind.warm_up import rehearsal

if TYPE_CHECKING:
    from secondwind.browser.live_driver import LiveDriver

_PAINT_MS = 50


def start() -> None:
    page = Page()
    _listen(js.window, page.guard.listeners, capture=True)
    _listen(js.window, page.fields.listeners)
    _listen(js.window, page.listeners)
    _listen(page.screen.dialog, {"cancel": page.on_cancel})
    if js.location.hash:
        page.app.navigation.go(js.location.hash)
    page.act("take_embedded", {}, keep_dialog=True)
    page.rehearse()
    relays = page.driver.live.origins() if page.app.at_a_shared_table else []
    shell.ready(json.dumps(relays), page.app.store.info.revision)


def _listen(target: Any, listeners: dict[str, Callable[[Any], None]], *, capture: bool = False) -> None:
    for name, listener in listeners.items():
        target.addEventListener(name, create_proxy(listener), capture)


class Page:
    def __init__(self) -> None:
        # SystemRandom, because a memory snapshot would give every start the same dice and ids.
        device = BrowserDevice(self._act_in_place)
        self.app = new_app(
            WebStorage("localStorage"), WebStorage("sessionStorage"), device, SystemRandom(), time.time
        )
        self.screen, self.guard = Screen(), TapGuard()
        self.fields = Fields(self.screen, lambda: self.app.navigation, self._act_in_place, self._act_unseen)
        self._rehearsal: Iterator[None] = iter(())
        self._idle_work: Iterator[None] = iter(())
        self._pause = Timer(self._work_a_step)

    def rehearse(self) -> None:
        """So that the first tap is as quick as the rest. Any action ends it."""
        self._rehearsal = rehearsal(self.app)

    def _work_a_step(self) -> None:
        for _ in islice(chain(self._rehearsal, self._idle_work), 1):
            self._pause.restart()

    @property
    def listeners(self) -> dict[str, Callable[[Any], None]]:
        return {
            "click": self.on_click,
            "submit": self.on_submit,
            "change": self.on_change,
            "keydown": self.on_key,
            "paste": self.on_paste,
            "dragover": self.on_drag,
            "drop": self.on_drop,
            "hashchange": self.on_address,
            "popstate": self.on_history,
            "storage": self.on_storage,
            "visibilitychange": self.on_hide,
            "pagehide": self.on_hide,
            "beforeunload": self.on_leave,
            "secondwind-update": self.on_update,
            "secondwind-scan": self.on_scan,
            "secondwind-missed": self.on_missed_taps,
        }

    def act(self, name: str, values: Values, *, keep_dialog: bool = False) -> None:
        self._dispatch(Command(name, values, keep_dialog))

    def _dispatch(self, command: Command, form: Any = None, *, typing: bool = False) -> None:
        began = js.performance.now()
        self._run_action(command, form and form_values(form), form and form_labels(form), typing=typing)
        self.guard.taps.note_drawing(began, js.performance.now())

    def _run_action(self, command: Command, values: Any, labels: Any, *, typing: bool) -> None:
        self._rehearsal = iter(())
        self.fields.catch_up()
        try:
            dispatch(self.app, command, values, labels)
        except NotLoadedYet:
            self.driver.once_loaded(lambda: self._run_action(command, values, labels, typing=typing))
            return
        self._draw(typing=typing, announcing=True)
        if self.app.at_a_shared_table or self.app.device.wire:
            self.driver.after(command.action, typing=typing)

    def _draw(self, *, typing: bool, announcing: bool) -> None:
        self.screen.show(draw(self.app), typing=typing)
        shell.screenDrawn(self.app.store.info.revision)
        self._idle_work = idle_work(self.app)
        self._pause.restart(_PAINT_MS)
        if self.app.notice.text and announcing:
            self.screen.announce(self.app.notice.text)

    def _draw_news(self, *, typing: bool, announcing: bool) -> None:
        notice = self.app.notice
        self.fields.catch_up()
        self.app.notice = notice
        self._draw(typing=typing, announcing=announcing)

    @cached_property
    def driver(self) -> "LiveDriver":
        from secondwind.browser.live_driver import LiveDriver

        return LiveDriver(self.app, self._draw_news)

    def _act_in_place(self, name: str, values: Values) -> None:
        """The dialog and the field in hand are left alone."""
        self._dispatch(Command(name, values, keep_dialog=True), typing=True)

    def _act_unseen(self, name: str, values: Values) -> None:
        dispatch(self.app, Command(name, values, keep_dialog=True))

    def _run(self, control: Any, form: Any) -> None:
        self._dispatch(Command(*json.loads(control.getAttribute("data-do"))), form)

    def on_click(self, event: Any) -> None:
        target = event.target
        self.screen.shut_menu(target)
        control = found(target.closest("[data-do]:not(form), a[href^='#/']"))
        if control is None:
            # A tap on the backdrop must not throw away what was typed.
            if target.id == "dialog" and not (self.app.navigation.dialog_typed or self.fields.waiting):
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

    def on_change(self, event: Any) -> None:
        if event.target.matches("input[type=file]"):
            in_background(self._import(list(event.target.files)))
            # Or else choosing the same file again would be no change.
            event.target.value = ""

    def on_key(self, event: Any) -> None:
        name, navigation = shortcut_of(event), self.app.navigation
        if name == shortcuts.SAVE:
            event.preventDefault()
            self.act("show", {"dialog": "save-page", "interrupting": True})
        elif event.key == "Enter" and event.target.matches(ENTER_SUBMITS):
            if not (event.shiftKey or event.isComposing):
                event.preventDefault()
                self._run(event.target.form, event.target.form)
        elif event.key == "Escape" and not (navigation.dialog or event.isComposing):
            if not self.screen.shut_menu() and (control := control_for("Escape")):
                control.click()
        elif not name or navigation.dialog:
            return
        elif name in (shortcuts.UNDO, shortcuts.REDO):
            event.preventDefault()
            self.act(name, {})
        elif navigation.shortcuts and (control := control_for(name)):
            event.preventDefault()
            control.click()

    def on_paste(self, event: Any) -> None:
        if event.target.matches(TAKES_LETTERS) or self.app.navigation.dialog:
            return
        if files := list(event.clipboardData.files):
            in_background(self._import(files))
        elif "{" in (text := event.clipboardData.getData("text/plain")) or links.is_ours(text):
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

    def on_history(self, _: Any) -> None:
        if not self.screen.history.left_extra_entry():
            return
        if self.app.navigation.dialog:
            self.act("dismiss", {})
        else:
            js.history.back()

    def on_cancel(self, event: Any) -> None:
        """Esc, or Android's Back. A file picker's own cancel bubbles up to here too."""
        if event.target.id == "dialog":
            event.preventDefault()
            self.act("dismiss", {})

    def on_storage(self, event: Any) -> None:
        key = event.key
        cleared = not isinstance(key, str)
        if cleared or (
            key.startswith(PREFIX) and key.removeprefix(PREFIX) not in (LAST_ANSWER, NAVIGATION, SCREEN)
        ):
            self.act("catch_up", {}, keep_dialog=True)

    def on_hide(self, _: Any) -> None:
        """A phone may close a hidden page with no further event."""
        if self.app.navigation.unfinished or self.fields.waiting:
            self._act_in_place("finish_typing", {})
        self.app.store.flush()

    def on_leave(self, event: Any) -> None:
        self.on_hide(event)
        if self.app.store.unsaved:
            event.preventDefault()

    def on_update(self, _: Any) -> None:
        self.app.device.update_ready = True
        self._act_in_place("tell", {"text": ""})
        self.screen.announce("A new version is ready.")

    def on_scan(self, event: Any) -> None:
        self._dispatch(Command("scanned", {"text": event.detail}, keep_dialog=True))

    def on_missed_taps(self, event: Any) -> None:
        """They were made before the start, on a screen that turned out to be out of date."""
        controls = listing([f"“{words}”" for words in dict.fromkeys(json.loads(event.detail))])
        text = f"Not done: {controls}. The screen changed while the app woke up. Look, and tap again."
        self.act("tell", {"text": text, "refused": True}, keep_dialog=True)

    async def _import(self, files: list[Any]) -> None:
        self.act("import_files", {"files": [(file.name, await _content(file)) for file in files]})


async def _content(file: Any) -> bytes | Unreadable:
    try:
        # Enough to tell that a file is too big, and to hold the data of a saved page that is bigger.
        return bytes((await file.slice(0, json_text.MOST_BYTES + 1).arrayBuffer()).to_bytes())
    except JsException:
        return Unreadable("The browser could not read it. It may be a folder, or have been moved.")
