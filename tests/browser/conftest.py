"""Fixtures for tests that use the built app (`make build`) in Chromium."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Browser, BrowserContext, Page, Playwright, expect, sync_playwright

from secondwind.site.server import HOST
from tests.browser.harness import DIST, HEADLESS_SHELL, Host, launch, serve, wait_ready
from tests.browser.profiles import WarmProfiles
from tests.browser.user import SPACE_OUT_EVENTS

expect.set_options(timeout=60_000)

NO_GPU = "--disable-gpu"
# V8 optimises Pyodide anew for each profile. A short visit ends before that has paid for itself.
NO_OPTIMISING = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
# For a long one, optimising only the hottest code, and simply, runs as fast and halves the compiling.
QUICK_OPTIMISING = (
    "--js-flags=--wasm-tiering-budget=200000000"
    " --no-wasm-inlining --no-wasm-loop-unrolling --no-wasm-loop-peeling"
)

# Makes the shell start from the snapshot, as on a repeat visit, with no service worker to install.
AS_A_REPEAT_VISIT = """
if (window.ServiceWorkerContainer) {
  Object.defineProperty(ServiceWorkerContainer.prototype, "controller", { get: () => ({}) });
  ServiceWorkerContainer.prototype.register = () => new Promise(() => {});
}
"""


@pytest.fixture(scope="package")
def playwright() -> Iterator[Playwright]:
    """Playwright runs an event loop in this thread, where `asyncio.run` fails until it has stopped."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright: Playwright) -> Browser:
    return launch(playwright, HEADLESS_SHELL, flags=[NO_GPU, NO_OPTIMISING])


@pytest.fixture(scope="session")
def dist() -> Path:
    assert (DIST / "second-wind.html").exists(), "Run `make build` first."
    return DIST


@pytest.fixture
def site_url(dist: Path, hosts: ExitStack) -> str:
    """A port for each test, and so an origin with storage of its own."""
    return hosts.enter_context(serve(dist / "site")).url


@pytest.fixture(scope="package")
def warm_profiles(playwright: Playwright, dist: Path) -> Iterator[WarmProfiles]:
    with serve(dist / "site") as host:
        browser = launch(playwright, HEADLESS_SHELL, flags=[NO_GPU, QUICK_OPTIMISING])
        yield WarmProfiles(browser, host.folder, host.url)


@pytest.fixture
def host(dist: Path, hosts: ExitStack) -> Host:
    """A host of the test's own, to break or to update. Pass it to `device` as the build."""
    return hosts.enter_context(serve(dist / "site"))


@pytest.fixture
def hosts() -> Iterator[ExitStack]:
    """`device` asks for this, so that hosts stop only after the pages that fetch from them have closed."""
    with ExitStack() as stack:
        yield stack


def _remove(context: BrowserContext, script: AbstractContextManager) -> None:
    if not context.is_closed():
        script.__exit__(None, None, None)


class Devices:
    """Opens the app in empty profiles, and collects what should never happen in them."""

    def __init__(self, browser: Browser, dist: Path, site_url: str, warm: WarmProfiles | None = None) -> None:
        self.browser, self.dist, self.site_url, self.warm = browser, dist, site_url, warm
        self.opened = ExitStack()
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
        real_event_times: bool = False,
        long_visit: bool = False,
        reduced_motion: str = "reduce",
        **context_options,
    ) -> Page:
        """`build` is "site", "saved", an HTML file, a Host or a URL. Files are opened with the network off.

        `first_visit` gives the real first visit: an ordinary start, and then the service worker.
        `fake_clock` lets the test move `page.clock`.
        With `real_event_times`, quick taps on one spot are a double tap.
        `long_visit` is for a test of hundreds of taps, where optimising Pyodide pays even in a new profile.
        Motion is reduced by default, as Playwright waits for each animation before it clicks.
        Other keywords go to Playwright's `new_context`.

        A plain visit to a loopback host borrows a warm profile. Whatever is set on `page.context` would
        outlast the test there, so ask for it here instead, which gives a new profile.
        """
        self.expect_error(*expect_errors)
        if isinstance(build, Host):
            url = build.url
        elif build == "site":
            url = self.site_url
        elif str(build).startswith("http:"):
            url = str(build)
        else:
            url = (self.dist / "second-wind.html" if build == "saved" else Path(build)).absolute().as_uri()
        from_file = url.startswith("file:")
        scripts = [
            AS_A_REPEAT_VISIT if not first_visit and not from_file else None,
            None if real_event_times else SPACE_OUT_EVENTS,
            init_script,
        ]
        viewport = {"width": size[0], "height": size[1]}
        media = {"color_scheme": scheme, "reduced_motion": reduced_motion}
        # Exits run last to first, so a borrowed profile is watched until its pages have closed.
        additions = self.opened.enter_context(ExitStack())
        on_loopback = url.startswith(f"http://{HOST}:")
        if self.warm and on_loopback and not (first_visit or fake_clock or context_options):
            page = self.opened.enter_context(self.warm.page(url))
            page.set_viewport_size(viewport)
            page.emulate_media(**media)
        else:
            browser = self.warm.browser if self.warm and long_visit else self.browser
            context = browser.new_context(offline=from_file, viewport=viewport, **media, **context_options)
            page = self.opened.enter_context(context).new_page()
        page.context.set_default_timeout(60_000)
        self._watch(page.context, "file:" if from_file else url, additions)
        page.on("websocket", lambda socket: self.problems.append(f"socket: {socket.url}"))
        if fake_clock:
            page.clock.install()
        for script in filter(None, scripts):
            additions.callback(_remove, page.context, page.context.add_init_script(script))
        page.goto(url + address, wait_until="commit")
        return wait_ready(page) if wait else page

    def expect_error(self, *patterns: str) -> None:
        """Allows console errors, page errors and outside requests that match these regular expressions."""
        self.expected += patterns

    def _watch(self, context: BrowserContext, home: str, until: ExitStack) -> None:
        note = self.problems.append
        inside = (home, "blob:", "data:")
        listeners = {
            "console": lambda message: message.type == "error" and note(f"console: {message.text}"),
            "weberror": lambda error: note(f"page error: {error.error}"),
            "request": lambda request: request.url.startswith(inside) or note(f"request: {request.url}"),
        }
        for event, listener in listeners.items():
            context.on(event, listener)
            until.callback(context.remove_listener, event, listener)

    def close(self) -> list[str]:
        """Returns the problems that no test expected."""
        self.opened.close()
        return [
            text for text in self.problems if not any(re.search(allowed, text) for allowed in self.expected)
        ]


@pytest.fixture
def device(
    request: pytest.FixtureRequest,
    browser: Browser,
    dist: Path,
    site_url: str,
    warm_profiles: WarmProfiles,
    hosts: ExitStack,
) -> Iterator[Devices]:
    devices, failures = Devices(browser, dist, site_url, warm_profiles), request.session.testsfailed
    yield devices
    if request.session.testsfailed > failures:
        warm_profiles.discard_all()  # A page may have hung or crashed the process that it shares.
    problems = devices.close()
    assert not problems, "\n".join(problems)
