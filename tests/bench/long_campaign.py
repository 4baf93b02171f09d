"""Taps in a campaign of three years against those in a new one, and reading its chronicle."""

import time

from playwright.sync_api import BrowserContext, expect

from tests.bench import taps
from tests.bench.visits import Site, leave, visit
from tests.browser.user import SPACE_OUT_EVENTS


def tap_times(profile: BrowserContext, ages: dict[str, Site], count: int) -> dict[str, list[float]]:
    times = {}
    for screen, tapping, size in (("tracker", taps.tracker, (360, 740)), ("table", taps.group, (1280, 800))):
        pages = {
            f"{age} {screen}": visit(profile, site, getattr(site.seed, screen)) for age, site in ages.items()
        }
        for page in pages.values():
            page.set_viewport_size({"width": size[0], "height": size[1]})
        times |= taps.interleaved({name: tapping(page) for name, page in pages.items()}, count)
        for page in pages.values():
            leave(page)
    return times


def reading_times(profile: BrowserContext, site: Site) -> dict[str, float]:
    """Once each, in a new tab and by the wall clock, so with the driver's own delay."""
    page = visit(profile, site, site.seed.table)
    page.evaluate(SPACE_OUT_EVENTS)
    story, search = page.get_by_role("article", name="Chronicle"), page.get_by_label("Search")

    def sought() -> None:
        search.fill("critical")
        search.blur()

    steps = {
        "open the chronicle": (page.get_by_role("link", name="Chronicle").click, "Chapter 156"),
        "search it": (sought, "only your own words"),
        "search all of it": (page.get_by_role("button", name="Search it all").click, "Chapter 100"),
    }
    times = {}
    for name, (step, shown) in steps.items():
        began = time.perf_counter()
        step()
        expect(story).to_contain_text(shown, timeout=60_000)
        times[name] = 1000 * (time.perf_counter() - began)
    leave(page)
    return times
