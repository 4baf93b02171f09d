"""What a GM's keystroke costs with few NPCs and with many, timed like a tap."""

from itertools import cycle

from playwright.sync_api import BrowserContext, Page

from secondwind.app.navigation import address_of
from tests.bench import taps
from tests.bench.seed import Seed, today
from tests.bench.visits import LAPTOP, Site, leave, visit
from tests.browser.user import SPACE_OUT_EVENTS
from tests.support import Tab

FEW, MANY = 10, 300
STROKES = 30
# Each one's tab, its control, and two keys that undo each other.
FIELDS = {
    "name": ("rules", "textbox", "Campaign name", ("a", "Backspace")),
    "notes": ("table", "textbox", "GM's notes on the campaign", ("a", "Backspace")),
    "rules": ("rules", "radio", "Can be lost", ("ArrowRight", "ArrowLeft")),
}


def with_npcs(number: int) -> Seed:
    """Four players and all of the NPCs are at the table."""
    tab = today(Tab())
    keys = [tab.example(name) for name in ("adept", "knight", "page", "spy")]
    tab.create_campaign(game="deryni", name="Gwynedd")
    campaign = tab.app.navigation.key
    tab.adopt_rules(keys=keys, rules=campaign)
    for key in keys:
        tab.seat(character=key)
    for _ in range(number):
        tab.add_npc(name="Bandit")
    return Seed(tab.shared.texts, "", "", address_of(campaign))


def _typing(page: Page, role: str, name: str, keys: tuple[str, str]) -> taps.Tap:
    page.set_viewport_size(LAPTOP)
    if not (control := page.get_by_role(role, name=name)).count():
        page.get_by_text("GM's notes", exact=True).click()
    control.focus()
    page.evaluate(taps.STOPWATCH, "input")
    page.evaluate(SPACE_OUT_EVENTS)
    turns = cycle(keys)

    def stroke() -> float:
        page.bring_to_front()
        page.keyboard.press(next(turns))
        timed = page.evaluate(taps.NEXT_FRAME)
        assert timed["saved"], f"{name} saved nothing"
        return timed["ms"]

    return stroke


def times(profile: BrowserContext, sites: dict[int, Site]) -> dict[str, dict[int, list[float]]]:
    found = {}
    for name, (tab, *field) in FIELDS.items():
        pages = {npcs: visit(profile, site, f"{site.seed.table}/{tab}") for npcs, site in sites.items()}
        typists = {npcs: _typing(page, *field) for npcs, page in pages.items()}
        found[name] = taps.interleaved(typists, STROKES)
        for page in pages.values():
            leave(page)
    return found
