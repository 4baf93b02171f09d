"""What the browser tests, the benchmark and the screenshots share: a browser, a web host and waiting."""

import contextlib
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Locator, Page, Playwright, sync_playwright

from secondwind.site.server import HOST, SiteHandler

ROOT = Path(__file__).parents[2]
DIST = Path(os.environ.get("SECOND_WIND_DIST", ROOT / "dist"))
SUB_PATH = "/table/second-wind/"
# For starting Python, installing the offline copy and packing a saved page, on a busy machine.
SLOW_MS = 120_000
# Another name for loopback, under which a page is no secure context, as on a room's network.
ROOM = "laptop.test"

BROWSER_FLAGS = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Chromium looks for updates in spite of the flags above, where no page's guard can see it.
    f"--host-resolver-rules=MAP {ROOM} {HOST}, MAP * ~NOTFOUND, EXCLUDE {HOST}",
]
# The same engine with no browser window to build for each profile. The tests take a third less time in it.
HEADLESS_SHELL = "chromium-headless-shell"
BROWSER_NAMES = [
    # First, as Ubuntu 24.04 lets Chrome make its sandbox, but not the Chromium on GitHub's runners.
    "google-chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
]


def find_chromium(playwright: Playwright, *first: str) -> str | None:
    """$CHROMIUM, else one that is installed, else Playwright's own."""
    names = [os.environ.get("CHROMIUM", ""), *first, *BROWSER_NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright, *first: str, flags: Sequence[str] = ()) -> Browser:
    program = find_chromium(playwright, *first)
    return playwright.chromium.launch(executable_path=program, args=[*BROWSER_FLAGS, *flags])


def install_chromium() -> None:
    # Ubuntu's "chromium" is a snap, which cannot read the tests' temporary files.
    release = Path("/etc/os-release")
    debian = release.exists() and "ID=debian" in release.read_text().split()
    if debian and os.geteuid() == 0 and not shutil.which(os.environ.get("CHROMIUM") or HEADLESS_SHELL):
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        install = ["apt-get", "install", "-qq", "--no-install-recommends", "fonts-dejavu-core"]
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run([*install, "chromium", HEADLESS_SHELL], env=quietly, check=False)
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
    subprocess.run([sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"], check=True)


class Host(ThreadingHTTPServer):
    """Serves `folder` under a sub-path, as GitHub Pages does. A test may swap it, or break files."""

    request_queue_size = 64

    def __init__(self, folder: Path, handler: type[SiteHandler]) -> None:
        super().__init__((HOST, 0), handler)
        self.folder = folder
        self.url = f"http://{HOST}:{self.server_port}{SUB_PATH}"
        self.cut_off: tuple[str, ...] = ()
        """Files whose path holds one of these stop half-way."""
        self.stalled: tuple[str, ...] = ()
        """Files whose path holds one of these pause half-way, until `resume` is set."""
        self.resume = threading.Event()
        self.down = False
        """Whether every connection is dropped. Playwright's offline mode does not reach service workers."""


class HostHandler(SiteHandler):
    server: Host

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        inside = urlsplit(path).path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if inside else "/outside-the-site")

    def end_headers(self) -> None:
        self.send_header("Vary", "Accept-Encoding")  # As a compressing host does; it bears on cache look-ups.
        super().end_headers()

    def do_GET(self) -> None:
        if not self.server.down:
            super().do_GET()

    def copyfile(self, source, outputfile) -> None:
        content = source.read()
        half = len(content) // 2
        outputfile.write(content[:half])
        if any(name in self.path for name in self.server.stalled):
            self.server.resume.wait()
        if not any(name in self.path for name in self.server.cut_off):
            outputfile.write(content[half:])


@contextlib.contextmanager
def serve(folder: Path, handler: type[SiteHandler] = HostHandler) -> Iterator[Host]:
    with Host(folder, handler) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.resume.set()
            host.shutdown()


def wait_ready(page: Page) -> Page:
    """Waits until Python has drawn the screen. Fails at once, with the shell's words, if it cannot start."""
    # A locator soon looks only twice a second, which would add a quarter of a second to the average start.
    settled = "['live', 'failed'].includes(document.documentElement?.dataset.state)"
    page.wait_for_function(f"() => {settled}", timeout=SLOW_MS, polling=20)
    if page.locator("html").get_attribute("data-state") == "failed":
        raise AssertionError("\n".join(page.locator("#shell-reason, #shell-details pre").all_text_contents()))
    return page


def hold_python_back(host: Host, page: Page) -> None:
    """At the page's next start, until `host.resume` is set."""
    host.stalled = (".wasm",)
    host.resume.clear()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def wait_offline_copy(page: Page) -> None:
    """Waits until the service worker holds the whole site and controls this page."""
    # The page is the last thing cached. Playwright would take any promise for true, hence the variable.
    whole = """() => {
        caches.match(new URL(".", location.href)).then((found) => (window.pageIsCached = Boolean(found)));
        return window.pageIsCached && navigator.serviceWorker.controller?.state === "activated";
    }"""
    page.wait_for_function(whole, timeout=SLOW_MS, polling=100)


def reload(page: Page) -> Page:
    page.reload(wait_until="commit")
    return wait_ready(page)


def reload_by(page: Page, control: Locator) -> Page:
    """Waits for a new document. `expect_navigation` would also take a late report of a change of address."""
    with page.expect_event("domcontentloaded", timeout=SLOW_MS):
        control.click()
    return wait_ready(page)


def new_tab(page: Page, address: str = "") -> Page:
    """Opens the same app in another tab of the same profile."""
    tab = page.context.new_page()
    tab.set_viewport_size(page.viewport_size)
    tab.goto(page.url.partition("#")[0] + address, wait_until="commit")
    return wait_ready(tab)


def run_python(page: Page, code: str):
    """Evaluates Python in the page's own interpreter. For tests of the runtime, not of what a user does."""
    return page.evaluate(
        """async (code) => {
            const config = JSON.parse(document.querySelector('script[type="py"]').getAttribute("config"));
            const interpreter = await import(new URL(config.interpreter, location.href));
            return (await interpreter.loadPyodide()).runPython(code);
        }""",
        code,
    )


def marks(page: Page) -> dict[str, float]:
    """The time of each `performance.mark`, in milliseconds from the start of navigation."""
    return dict(page.evaluate("performance.getEntriesByType('mark').map((m) => [m.name, m.startTime])"))


def download(page: Page, control: Locator, folder: Path) -> Path:
    with page.expect_download(timeout=SLOW_MS) as started:
        control.click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


if __name__ == "__main__":
    install_chromium()
