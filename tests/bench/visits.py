"""Opening a page as a returning user would, and timing its start."""

import gzip
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import BrowserContext, Page

from tests.bench.seed import Seed
from tests.browser.harness import marks

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}

# An observer, since polling would take time from the page.
READY = """() => new Promise((resolve, reject) => {
  new PerformanceObserver((list) => list.getEntriesByName("app-ready").length && resolve())
    .observe({ type: "mark", buffered: true });
  setTimeout(() => reject(new Error(`No start: ${document.body.innerText}`)), 60000);
})"""

STORE = """(records) => {
  for (const [key, text] of Object.entries(records)) localStorage.setItem(`second-wind:${key}`, text);
}"""

# Lets the browser finish with the tab that was closed, and start the process for the next.
SETTLE_MS = 400


@dataclass(frozen=True)
class Site:
    url: str
    folder: Path
    seed: Seed | None = None

    @property
    def blank(self) -> str:
        """A page that shares the site's storage and runs nothing."""
        return self.url.rpartition("/")[0] + "/licences.txt"


def store(context: BrowserContext, site: Site) -> None:
    if site.seed:
        page = context.new_page()
        page.goto(site.blank)
        page.evaluate(STORE, site.seed.local)
        page.close()


def visit(context: BrowserContext, site: Site, address: str = "") -> Page:
    """In a new tab, with the service worker stopped as it is after half a minute away."""
    page = context.new_page()
    session = context.new_cdp_session(page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    session.detach()
    page.wait_for_timeout(SETTLE_MS)
    page.goto(site.url + address, wait_until="commit")
    page.evaluate(READY)
    return page


def leave(page: Page) -> dict[str, float]:
    """Returns the page's marks. Navigating away lets it keep its last screen; closing it might not."""
    times = marks(page)
    page.goto("about:blank")
    page.close()
    return times


def gzipped_before_ready(page: Page, site: Site) -> int:
    """The page and every file that it asked for before `app-ready`, as a compressing host would send them."""
    urls = page.evaluate("""() => performance.getEntriesByType("resource")
      .filter((entry) => entry.startTime < performance.getEntriesByName("app-ready")[0].startTime)
      .map((entry) => entry.name)""")
    names = {"index.html", *(url.removeprefix(site.url) for url in urls if url.startswith(site.url))}
    return sum(len(gzip.compress((site.folder / name).read_bytes(), 6)) for name in names)
