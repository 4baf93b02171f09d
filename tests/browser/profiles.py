"""Browser profiles that tests take in turn, so that Pyodide is compiled and optimised once and not for each.

Only machine code carries over. Each test has a new tab, a new Python, and an origin that is new to the
profile, so its storage is empty.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Browser, Page

# Chromium shares a module's machine code within one process, for as long as some page there holds it.
HOLD_WASM = "async (url) => void (window.held = await WebAssembly.compileStreaming(fetch(url)))"
# A tab that a page opens gets that page's process, and one from `new_page` gets its own.
OPEN_TAB = "() => { open().opener = null; }"
# These two are set for a whole profile, and not for an origin.
REAL_CLOCK_AND_NETWORK = "Date.now.toString().includes('[native code]') && navigator.onLine"


@dataclass
class Profile:
    # A tab with none of the app in it, which stays open and holds the machine code.
    keeper: Page
    visited: set[str] = field(default_factory=set)
    in_use: bool = False


class WarmProfiles:
    def __init__(self, browser: Browser, site: Path, url: str) -> None:
        self.browser, self._url = browser, url
        [wasm] = site.glob("static/*.wasm")
        self._wasm_url = url + wasm.relative_to(site).as_posix()
        self._profiles: list[Profile] = []

    @contextmanager
    def page(self, url: str) -> Iterator[Page]:
        """A blank tab in which to open `url`. The oldest profile comes first, as it is the most optimised."""
        free = (each for each in self._profiles if not each.in_use and url not in each.visited)
        profile = next(free, None) or self._new_profile()
        profile.in_use = True
        profile.visited.add(url)
        keeper = profile.keeper
        with keeper.expect_popup() as opened:
            keeper.evaluate(OPEN_TAB)
        yield opened.value
        if profile not in self._profiles:
            return
        for tab in keeper.context.pages:
            if tab is not keeper:
                tab.close()
        profile.in_use = False
        if not keeper.evaluate(REAL_CLOCK_AND_NETWORK):
            self._profiles.remove(profile)
            keeper.context.close()

    def discard_all(self) -> None:
        while self._profiles:
            self._profiles.pop().keeper.context.close()

    def _new_profile(self) -> Profile:
        keeper = self.browser.new_context(reduced_motion="reduce").new_page()
        keeper.goto(self._url + "licences.txt")
        keeper.evaluate(HOLD_WASM, self._wasm_url)
        self._profiles.append(Profile(keeper))
        return self._profiles[-1]
