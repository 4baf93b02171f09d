"""`make bench`: measures the built app against a stock PyScript page, and prints the figures as Markdown."""

import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from tests.bench import (
    keystrokes,
    lists,
    long_campaign,
    memory,
    pasting,
    shared_table,
    starts,
    tables,
    taps,
    writing,
)
from tests.bench.seed import Seed, seed, suggested_table, three_years
from tests.bench.stock import write_stock_site
from tests.bench.visits import LAPTOP, PHONE, Site, leave, visit
from tests.browser.harness import BROWSER_FLAGS, DIST, find_chromium, launch, serve
from tests.relaying import TableCommand

# By CPU slowdown. Each is a whole number of every screen's cycle of taps.
TAPS = {1: 60, 4: 24}
# For each screen: its size, and each measure with its site and its taps.
SCREENS = {
    "tracker": (PHONE, {"tracker": ("usual", taps.tracker), "crowded tracker": ("crowded", taps.tracker)}),
    "builder": (
        PHONE,
        {
            "builder": ("usual", taps.builder),
            "crowded builder": ("crowded", taps.builder),
            "VERS builder": ("vers", partial(taps.builder, attribute="Strength")),
            "Fudge builder": ("fudge", partial(taps.builder, attribute="Brawn")),
        },
    ),
    "table": (
        LAPTOP,
        {
            "table": ("usual", taps.group),
            "crowded table": ("crowded", taps.group),
            "attack": ("fighting", taps.attack),
            "VERS attack": ("vers", taps.vers_attack),
            "Fudge exchange": ("fudge", taps.attack),
        },
    ),
}


def progress(step: str) -> None:
    print(f"{step}…", file=sys.stderr)


def tap_times(profile: BrowserContext, sites: dict[str, Site], slowdown: int) -> dict[str, list[float]]:
    """One tab of each site at a time: two would spend time on each other's changes."""
    times = {}
    for screen, (size, measures) in SCREENS.items():
        pages, tappers = [], {}
        for name, (site, tapping) in measures.items():
            if slowdown == 1 or site != "crowded":
                pages.append(page := visit(profile, sites[site], getattr(sites[site].seed, screen)))
                page.set_viewport_size(size)
                taps.throttle(page, slowdown)
                tappers[name] = tapping(page)
        times |= taps.interleaved(tappers, TAPS[slowdown])
        for page in pages:
            leave(page)
    return times


def measure(playwright: Playwright, work: Path, stack: ExitStack) -> Iterator[str]:
    """Each table as soon as it is measured, so that a late failure does not lose the run."""
    progress("Making 500 characters")
    few, many = seed(12, 0), seed(500, 5000)
    # A copy, so that a build made meanwhile changes nothing. Each port has storage of its own.
    built, yardstick = shutil.copytree(DIST / "site", work / "site"), write_stock_site(work / "stock")
    stock = Site(stack.enter_context(serve(yardstick)).url, yardstick)
    usual, crowded, usual_roster, crowded_roster = (
        Site(stack.enter_context(serve(built)).url, built, each) for each in (few, many, few, many)
    )
    saved = Site((built / "second-wind.html").as_uri(), built, few)

    progress("First visits")
    with launch(playwright) as browser:
        yield f"Chromium {browser.version}, {os.cpu_count()} cores, {platform.machine()}."
        first = starts.first_visits(
            browser, {"stock": stock, "site": replace(usual, seed=None), "tracker": usual}
        )

    progress("Repeat visits")
    # On disk, since a private profile keeps no compiled code and would flatter us against stock.
    profile = playwright.chromium.launch_persistent_context(
        work / "profile", executable_path=find_chromium(playwright), args=BROWSER_FLAGS, viewport=PHONE
    )
    stack.callback(profile.close)
    pages = {
        "stock": (stock, ""),
        "tracker": (usual, few.tracker),
        "crowded tracker": (crowded, many.tracker),
        "roster": (usual_roster, "#/"),
        "crowded roster": (crowded_roster, "#/"),
        "saved": (saved, few.tracker),
    }
    for site, _ in pages.values():
        starts.move_in(profile, site)
    repeat = starts.repeat_visits(profile, pages)
    yield tables.start_times(first, repeat)

    def site_for(played: Seed) -> Site:
        site = Site(stack.enter_context(serve(built)).url, built, played)
        starts.move_in(profile, site)
        return site

    progress("Taps")
    sites = {"usual": usual, "crowded": crowded, "fighting": site_for(seed(12, 0, fighting=True))}
    sites |= {game: site_for(suggested_table(game)) for game in ("vers", "fudge")}
    tapped = {slowdown: tap_times(profile, sites, slowdown) for slowdown in TAPS}
    written = writing.of_a_group_spend(page := visit(profile, crowded, many.table))
    leave(page)
    yield tables.writing(written)

    progress("Long lists")
    yield tables.long_lists(lists.readings(profile, site_for))

    progress("Three years of play")
    years = three_years()
    ages = {"new": site_for(years.new), "old": site_for(years.old)}
    tapped[1] |= long_campaign.tap_times(profile, ages, TAPS[1])
    read = long_campaign.reading_times(profile, ages["old"])
    yield tables.long_campaign(years, read)
    saved_size = (built / "second-wind.html").stat().st_size
    yield tables.targets(first, repeat, saved_size, tapped[1], written, read)

    progress("A shared table")
    with launch(playwright) as browser, TableCommand() as laptop:
        tapped[1] |= shared_table.times(browser, usual.url, laptop.relay, TAPS[1])
    with launch(playwright) as browser, TableCommand() as laptop:
        tapped[1] |= shared_table.attack_times(browser, usual.url, laptop.relay, TAPS[1])
    sizes = {age: shared_table.message_sizes(each) for age, each in years.ages.items()}
    yield tables.tap_times(tapped)
    yield tables.message_sizes(sizes)

    progress("Keystrokes")
    tables_of = {npcs: site_for(keystrokes.with_npcs(npcs)) for npcs in (keystrokes.FEW, keystrokes.MANY)}
    typed = keystrokes.times(profile, tables_of)
    yield tables.keystroke_times(typed)

    progress("Pasting")
    with launch(playwright) as browser:
        pasted = pasting.times(browser, usual.url)
    yield tables.paste_times(pasted)

    progress("Memory")
    page = visit(profile, stock)
    stock_memory = memory.of_stock(page)
    leave(page)
    session = memory.long_session(visit(profile, usual, few.tracker))
    yield tables.memory(session, stock_memory)
    yield tables.bounds(repeat, tapped[1], typed, session, pasted, years=years, sizes=sizes)


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as work, ExitStack() as stack:
        for table in measure(playwright, Path(work), stack):
            print(table, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
