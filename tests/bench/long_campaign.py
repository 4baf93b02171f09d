"""Taps in a campaign of three years against those in a new one, and reading its chronicle."""

from collections import defaultdict
from statistics import median

from playwright.sync_api import BrowserContext, Page

from tests.bench import taps
from tests.bench.visits import LAPTOP, PHONE, Site, leave, visit
from tests.browser.user import SPACE_OUT_EVENTS

ROUNDS = 3
OPEN, SEARCH_ALL, AT_ONCE = "open the chronicle", "search all of it", ", with no wait"
LONGEST_STEP = "the longest step of reading ahead"
STOPWATCH = """(event) => {
  window.lap = new Promise((resolve) => addEventListener(event, () => {
    const started = performance.now();
    new MutationObserver((_, observer) => {
      observer.disconnect();
      // Chapters are laid out as they come into sight, which is known only in the next frame.
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
    }).observe(document.getElementById("app"), { subtree: true, childList: true });
  }, { capture: true, once: true }));
}"""
# The search field waits for a pause in typing, but not after a paste.
PASTE = """(text) => {
  const field = document.activeElement;
  field.value = text;
  field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
}"""


def tap_times(profile: BrowserContext, ages: dict[str, Site], count: int) -> dict[str, list[float]]:
    times = {}
    for screen, tapping, size in (("tracker", taps.tracker, PHONE), ("table", taps.group, LAPTOP)):
        pages = {
            f"{age} {screen}": visit(profile, site, getattr(site.seed, screen)) for age, site in ages.items()
        }
        for page in pages.values():
            page.set_viewport_size(size)
        times |= taps.interleaved({name: tapping(page) for name, page in pages.items()}, count)
        for page in pages.values():
            leave(page)
    return times


def _timed(page: Page, event: str, step, shown: str) -> float:
    page.evaluate(STOPWATCH, event)
    step()
    ms = page.evaluate("window.lap")
    assert shown in page.locator("#story").text_content()
    return ms


def _reading(page: Page, *, waiting: bool) -> dict[str, float]:
    page.set_viewport_size(LAPTOP)
    page.evaluate(SPACE_OUT_EVENTS)
    times = {OPEN: _timed(page, "click", page.get_by_role("link", name="Chronicle").click, "Chapter 156")}
    if waiting:
        times |= dict(zip(("reading ahead", LONGEST_STEP), page.evaluate(taps.UNTIL_IDLE), strict=True))
    page.get_by_label("Search").focus()
    searches = {
        "search it": ("input", lambda: page.evaluate(PASTE, "critical"), "only your own words"),
        SEARCH_ALL: ("click", page.locator("#story").get_by_text("Search it all").click, "Chapter 100"),
    }
    return times | {name + AT_ONCE * (not waiting): _timed(page, *each) for name, each in searches.items()}


def reading_times(profile: BrowserContext, site: Site) -> dict[str, float]:
    """Medians over new tabs. In half of them the search waits until the app has read ahead."""
    times = defaultdict(list)
    for waiting in (True, False) * ROUNDS:
        page = visit(profile, site, site.seed.table)
        for name, ms in _reading(page, waiting=waiting).items():
            times[name].append(ms)
        leave(page)
    return {name: median(each) for name, each in times.items()}
