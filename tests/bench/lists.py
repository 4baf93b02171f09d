"""Each list that play fills, at its usual size and at ten times that: a tap's time, and what is stored."""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

from playwright.sync_api import BrowserContext

from secondwind.files.keys import USER_DATA
from secondwind.sync.protocol.messages import LONGEST_NOTE
from tests.bench import taps
from tests.bench.seed import MOVES, PARTY, Seed, seed, tab_on
from tests.bench.shared_table import shared
from tests.bench.visits import LAPTOP, Site, leave, visit
from tests.support import Tab

TAPS = 20


class Reading(NamedTuple):
    entries: int
    tap_ms: float
    # The characters that the list adds to storage.
    stored: int


def _ledgers(played: Seed, entries: int) -> Tab:
    """Each of the twelve has that many entries for Experience Points, and as many for Fudge Points."""
    tab = tab_on(played)
    for by in islice(cycle([1, -1]), entries):
        tab.play(move="award", experience=1)
        tab.play(move="change_fudge_points", by=by)
    return tab


def _feed(played: Seed, entries: int) -> Tab:
    tab = tab_on(played)
    for move in islice(cycle(MOVES), entries):
        tab.play(**move)
    return tab


def _notes(played: Seed, entries: int) -> Tab:
    party, _ = shared(played, live=False)
    for _ in range(entries):
        party.gm.send_note(key=party.key, device="everyone", text="n" * LONGEST_NOTE)
    return party.gm


def _requests(played: Seed, entries: int) -> Tab:
    """Each call is to four."""
    party, _ = shared(played, live=False)
    ids = cycle(each.id for each in party.gm.app.library.seated(party.gm.side.campaign))
    for _ in range(entries // 4):
        who = list(islice(ids, 4))
        party.gm.play(key=party.key, move="call_roll", who=who, trait="attribute:stamina", name="Stamina")
    return party.gm


# With each one's usual size.
LISTS = {
    "ledgers": (_ledgers, 30),
    "the feed": (_feed, 100),
    "notes": (_notes, 6),
    "requests": (_requests, 4),
}


def _size(tab: Tab) -> int:
    return sum(len(text) for key, text in tab.app.store.texts.items() if key.startswith(USER_DATA))


def readings(profile: BrowserContext, site_for: Callable[[Seed], Site]) -> dict[str, list[Reading]]:
    played, found = seed(PARTY + 1, 1200), {}
    for name, (fill, usual) in LISTS.items():
        empty, *tabs = (fill(played, entries) for entries in (0, usual, 10 * usual))
        sites = [site_for(replace(played, local=tab.shared.texts)) for tab in tabs]
        pages = {usual * 10**power: visit(profile, site, played.table) for power, site in enumerate(sites)}
        for page in pages.values():
            page.set_viewport_size(LAPTOP)
        times = taps.interleaved({entries: taps.group(page) for entries, page in pages.items()}, TAPS)
        found[name] = [
            Reading(entries, median(times[entries]), _size(tab) - _size(empty))
            for entries, tab in zip(pages, tabs, strict=True)
        ]
        for page in pages.values():
            leave(page)
    return found
