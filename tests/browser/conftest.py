"""Fixtures for tests that use the built app (`make build`) in Chromium."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright

from tests.browser.harness import DIST, Host, launch, new_tab, reload, serve, wait_ready
from tests.browser.user import UNHURRIED

__all__ = ["new_tab", "reload", "wait_ready"]

expect.set_options(timeout=60_000)

# Makes the shell start from the snapshot, as on a repeat visit, with no service worker to install.
AS_A_REPEAT_VISIT = """
if (window.ServiceWorkerContainer) {
  Object.defineProperty(ServiceWorkerContainer.prototype, "controller", { get: () => ({}) });
  ServiceWorkerContainer.prototype.register = () => new Promise(() => {});
}
"""


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def dist() -> Path:
    assert (DIST / "second-wind.html").exists(), "Run `make build` first."
    return DIST


@pytest.fixture(scope="session")
def site_url(dist: Path) -> Iterator[str]:
    with serve(dist / "site") as host:
        yield host.url


@pytest.fixture
def host(dist: Path, hosts: ExitStack) -> Host:
    """A host of the test's own, to break or to update. Pass it to `device` as the build."""
    return hosts.enter_context(serve(dist / "site"))


@pytest.fixture
def hosts() -> Iterator[ExitStack]:
    """`device` asks for this, so that hosts stop only after the pages that fetch from them have closed."""
    with ExitStack() as stack:
        yield stack


class Devices:
    """Opens the app in fresh profiles, and collects what should never happen in them."""

    def __init__(self, browser: Browser, dist: Path, site_url: str) -> None:
        self.browser, self.dist, self.site_url = browser, dist, site_url
        self.contexts: list[BrowserContext] = []
        self.problems: list[str] = []
        self.expected: list[str] = []

    def __call__(
        self,
        build: str | Path | Host = "site",
        size: tuple[int, int] = (360, 740),
        scheme: str = "light",
        address: str = "",
        init_script: str | None = None,
        *,
        expect_errors: Sequence[str] = (),
        first_visit: bool = False,
        wait: bool = True,
        fake_clock: bool = False,
        hurried: bool = False,
        **context_options,
    ) -> Page:
        """`build` is "site", "saved", an HTML file or a Host. Files are opened with the network off.

        `first_visit` gives the real first visit: an ordinary start, and then the service worker.
        `fake_clock` lets the test move `page.clock`.
        `hurried` leaves events their own times, so that quick taps on one spot are a double tap.
        Other keywords go to Playwright's `new_context`.
        """
        self.expect_error(*expect_errors)
        if isinstance(build, Host):
            url = build.url
        elif build == "site":
            url = self.site_url
        else:
            url = (self.dist / "second-wind.html" if build == "saved" else Path(build)).absolute().as_uri()
        from_file = url.startswith("file:")
        context = self.browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            color_scheme=scheme,
            offline=from_file,
            **context_options,
        )
        self.contexts.append(context)
        context.set_default_timeout(60_000)
        self._watch(context, "file:" if from_file else url)
        if not first_visit and not from_file:
            context.add_init_script(AS_A_REPEAT_VISIT)
        if fake_clock:
            context.clock.install()
        if not hurried:
            context.add_init_script(UNHURRIED)
        if init_script:
            context.add_init_script(init_script)
        page = context.new_page()
        page.goto(url + address, wait_until="commit")
        return wait_ready(page) if wait else page

    def expect_error(self, *patterns: str) -> None:
        """Allows console errors, page errors and outside requests that match these regular expressions."""
        self.expected += patterns

    def _watch(self, context: BrowserContext, home: str) -> None:
        note = self.problems.append
        inside = (home, "blob:", "data:")
        context.on("console", lambda message: message.type == "error" and note(f"console: {message.text}"))
        context.on("weberror", lambda error: note(f"page error: {error.error}"))
        context.on(
            "request", lambda request: request.url.startswith(inside) or note(f"request: {request.url}")
        )

    def close(self) -> list[str]:
        """Returns the problems that no test expected."""
        for context in self.contexts:
            context.close()
        return [
            text for text in self.problems if not any(re.search(allowed, text) for allowed in self.expected)
        ]


@pytest.fixture
def device(browser: Browser, dist: Path, site_url: str, hosts: ExitStack) -> Iterator[Devices]:
    devices = Devices(browser, dist, site_url)
    yield devices
    problems = devices.close()
    assert not problems, "\n".join(problems)
