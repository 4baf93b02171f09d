"""Runs `Live` on the page's timers, so that sending waits until a tap has been drawn."""

from collections.abc import Callable
from typing import Any, Protocol

import js
from pyodide.ffi import JsException, create_proxy

from secondwind.app.state import App, Notice
from secondwind.browser.device import in_background, shell
from secondwind.browser.fields import Timer
from secondwind.browser.wire import BrowserWire
from secondwind.sync.service import sync_of

_TYPING_MS = 600
_RESEND_MS = 15_000
_TICK_MS = 1_000
_NOT_LOADED = "The part of the app that shares a table could not be fetched. Go online, and try again."


class Draw(Protocol):
    def __call__(self, *, typing: bool, announcing: bool) -> None: ...


class LiveDriver:
    def __init__(self, app: App, draw: Draw) -> None:
        self._app, self._draw, self.live = app, draw, sync_of(app).live
        self._loading = False
        self._next: Callable[[], None] | None = None
        self._sync_timer, self._resend_timer = Timer(self._sync), Timer(self._resend)
        self._draw_timer, self._shown = Timer(self._draw_news), app.notice
        self._tick_timer, self._table_site = Timer(self._tick), ""
        self.live.changed = self._on_change
        self.live.rewritten = lambda: self._draw(typing=False, announcing=False)
        for name, listener in {
            "focus": self._on_focus,
            "pageshow": self._on_focus,
            "pagehide": self._on_hide,
        }.items():
            js.window.addEventListener(name, create_proxy(listener))

    def after(self, action: str, *, typing: bool) -> None:
        self._shown = self._app.notice
        if action != "catch_up":
            self.live.take_connection()
        if self._app.device.wire:
            self._sync_timer.restart(_TYPING_MS * typing)
        else:
            self.once_loaded(None)

    def once_loaded(self, then: Callable[[], None] | None) -> None:
        """Only the last is run, so that an impatient second tap does not count twice."""
        self._next = then or self._next
        if not self._loading:
            self._loading = True
            in_background(self._load())

    async def _load(self) -> None:
        try:
            self._app.device.wire = BrowserWire(await shell.loadWire())
            self._tick()
        except JsException:
            self._app.notice = Notice(_NOT_LOADED, "refused")
        then, self._next, self._loading = self._next, None, False
        if then and self._app.device.wire:
            then()
        else:
            self._on_change(True)

    def _on_change(self, visibly: bool) -> None:
        """Several messages that come together are drawn once, and before any is answered."""
        if visibly:
            self._draw_timer.restart()
        self._sync_timer.restart()

    def _draw_news(self) -> None:
        news, self._shown = self._app.notice is not self._shown, self._app.notice
        self._draw(typing=True, announcing=news)

    def _sync(self) -> None:
        if not self._app.device.wire:
            return
        agreed = self.live.origins(invited=False)
        if all(map(shell.mayConnect, agreed)):
            self.live.sync()
        elif not self._app.store.unsaved:
            # The page's policy was narrowed before this relay was agreed to.
            js.location.reload()
        if self.live.unanswered:
            self._resend_timer.restart(_RESEND_MS)

    def _tick(self) -> None:
        self._tick_timer.restart(_TICK_MS)
        self.live.tick()
        if (wire := self._app.device.wire) and (site := wire.table_site) != self._table_site:
            self._table_site = site
            self._on_change(True)

    def _resend(self) -> None:
        if self.live.unanswered:
            self.live.resend()
            self._sync()

    def _on_focus(self, _: Any) -> None:
        self.live.take_connection()
        self._sync_timer.restart()

    def _on_hide(self, _: Any) -> None:
        if self._app.device.wire:
            self.live.close()
