"""The browser as the app's `Device`: downloads, the clipboard, the share sheet and updates."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from secondwind.app.ports import Platform, Wire
from secondwind.files.arguments import Values

shell = js.window.secondWind

_tasks: set[asyncio.Future[None]] = set()

# Where the stylesheets begin to set things side by side.
_WIDE = "(min-width: 56rem)"

# Two of the outcomes of assets/boot/download.js. The others are "asked" and "shared".
_NOT_SHARED = {
    "cancelled": "The file was not saved: the share sheet was closed.",
    "blocked": "The file is ready, but the share sheet did not open. Tap the button again.",
}


def in_background(work: Awaitable[None]) -> None:
    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def js_object(**fields: object) -> Any:
    return to_js(fields, dict_converter=js.Object.fromEntries)


class BrowserDevice:
    def __init__(self, act_later: Callable[[str, Values], None]) -> None:
        """`act_later` runs an action for something that the device finds out after a tap is over."""
        self._act_later = act_later
        self._asked_to_persist = False
        self.version: str = shell.version
        self.site_url: str = shell.siteUrl
        self.is_saved_page: bool = shell.saved
        self.embedded: str = shell.embedded
        self.update_ready: bool = shell.updateReady
        self.platform: Platform = shell.platform
        self.installed: bool = shell.installed
        self.can_share = hasattr(js.navigator, "share")
        self.persistent = False
        self.wire: Wire | None = None
        self._width = js.matchMedia(_WIDE)
        self.wide: bool = self._width.matches
        self._width.addEventListener("change", create_proxy(self._on_width))
        self._learn_persistence("persisted")

    def download(self, name: str, text: str, then: str = "") -> None:
        def handed_over(outcome: str) -> None:
            if outcome == "shared" and then:
                self._act_later(then, {})
            elif outcome == "shared":
                self._tell(f"Shared {name}", False)

        kind = "text/markdown" if name.endswith(".md") else "application/json"
        self._hand_over(shell.download(name, text, kind), handed_over)

    def copy(self, text: str) -> None:
        self._settle(shell.copy(text), "Copied.")

    def share(self, name: str, text: str) -> None:
        # Chromium's share sheet takes .txt files but not .json. The app imports either.
        file = js.File.new(to_js([text]), f"{name}.txt", js_object(type="text/plain"))
        content = js_object(files=[file])
        if not (hasattr(js.navigator, "canShare") and js.navigator.canShare(content)):
            content = js_object(title=name, text=text)
        self._settle(js.navigator.share(content), "Shared.", "Nothing was shared.")

    def save_page(self, data: str) -> None:
        secrets = " It holds all your data, the GM's secrets too." if data else ""

        def handed_over(outcome: str) -> None:
            verb = "Shared" if outcome == "shared" else "Downloading"
            self._tell(f"{verb} second-wind.html.{secrets}", False)

        self._hand_over(shell.savePage(data), handed_over)

    def print(self) -> None:
        js.window.print()

    def ask_to_persist(self) -> None:
        if not self._asked_to_persist:
            self._asked_to_persist = True
            self._learn_persistence("persist")

    def apply_update(self) -> None:
        shell.applyUpdate()

    def repair(self) -> None:
        self._settle(shell.repair(), "Fetching the app again.")

    def report(self, error: Exception) -> None:
        js.console.error("".join(traceback.format_exception(error)))

    def _on_width(self, event: Any) -> None:
        self.wide = event.matches
        self._tell("", False)

    def _tell(self, text: str, failed: bool) -> None:
        self._act_later("tell", {"text": text, "refused": failed})

    def _hand_over(self, download: Awaitable[str], handed_over: Callable[[str], None]) -> None:
        self._when_done(
            download,
            lambda how: self._tell(_NOT_SHARED[how], True) if how in _NOT_SHARED else handed_over(how),
        )

    def _settle(self, promise: Awaitable[object], success: str, failure: str = "") -> None:
        self._when_done(promise, lambda _: self._tell(success, False), failure)

    def _when_done(self, promise: Awaitable[Any], then: Callable[[Any], None], failure: str = "") -> None:
        async def wait() -> None:
            try:
                result = await promise
            except JsException as error:
                self._tell(failure or error.message, True)
            else:
                then(result)

        in_background(wait())

    def _learn_persistence(self, method: str) -> None:
        async def ask() -> None:
            # The API is missing on plain http, and throws where storage is blocked.
            try:
                self.persistent = await getattr(js.navigator.storage, method)()
            except (AttributeError, JsException):
                self.persistent = False

        in_background(ask())
