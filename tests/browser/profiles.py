"""Browser profiles that tests take in turn, so that Pyodide is fetched and compiled once and not for each.

Only the HTTP cache and compiled code carry over. Each test has a new tab, a new Python and empty storage.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

# Chromium shares a module's machine code within one process, for as long as some page there holds it.
HOLD_WASM = "async (url) => void (window.held = await WebAssembly.compileStreaming(fetch(url)))"
# A tab that a page opens gets that page's process, and one from `new_page` gets its own.
OPEN_TAB = "() => { localStorage.clear(); open().opener = null; }"
UNTOUCHED = """async () => {
  const kept = [navigator.serviceWorker.getRegistrations(), caches.keys(), indexedDB.databases()];
  const realClock = Date.now.toString().includes("[native code]");
  return realClock && navigator.onLine && !(await Promise.all(kept)).flat().length;
}"""


class WarmProfiles:
    """Each profile is known by its keeper: a tab with none of the app in it, which stays open."""

    def __init__(self, browser: Browser, site: Path, url: str) -> None:
        self._browser, self._url = browser, url
        [wasm] = site.glob("static/*.wasm")
        self._wasm_url = url + wasm.relative_to(site).as_posix()
        self._looks: dict[Page, dict] = {}
        self._idle: list[Page] = []

    @contextmanager
    def page(self, looks: dict) -> Iterator[Page]:
        """A blank tab in the profile that last fell idle, or a new one. `looks` is for `new_context`."""
        keeper = next((each for each in reversed(self._idle) if self._looks[each] == looks), None)
        if keeper:
            self._idle.remove(keeper)
        else:
            keeper = self._new_keeper(looks)
        with keeper.expect_popup() as opened:
            keeper.evaluate(OPEN_TAB)
        other_tabs: list[Page] = []

        def note(tab: Page) -> None:
            other_tabs.append(tab)

        keeper.context.on("page", note)
        yield opened.value
        keeper.context.remove_listener("page", note)
        if keeper not in self._looks:
            return
        opened.value.close()
        # Another tab has a process of its own, whose last writes might land after storage is cleared.
        if not other_tabs and keeper.evaluate(UNTOUCHED):
            self._idle.append(keeper)
        else:
            self._discard(keeper)

    def discard_all(self) -> None:
        for keeper in list(self._looks):
            self._discard(keeper)
        self._idle.clear()

    def _discard(self, keeper: Page) -> None:
        del self._looks[keeper]
        keeper.context.close()

    def _new_keeper(self, looks: dict) -> Page:
        keeper = self._browser.new_context(**looks).new_page()
        keeper.goto(self._url + "licences.txt")
        keeper.evaluate(HOLD_WASM, self._wasm_url)
        self._looks[keeper] = looks
        return keeper
