"""Taps at a shared table, how soon another device draws them, and the size of what travels."""

from statistics import median

from playwright.sync_api import Browser, Page, expect

from secondwind.app.navigation import Navigation
from secondwind.sync.protocol import packing
from tests.bench import taps
from tests.bench.seed import Seed, seed
from tests.browser.conftest import AS_A_REPEAT_VISIT
from tests.browser.harness import wait_ready
from tests.browser.scenes import storage_script
from tests.party import RELAY, Device, Party
from tests.support import FrailStorage

PHONES = 4
# Profiles share only the wall clock.
NOTE_THE_TAP = 'addEventListener("click", () => (window.tappedAt = Date.now()), true)'
WATCH = """() => void (window.drawnAt = new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error(`Nothing arrived: ${document.body.innerText}`)), 10000);
  const observer = new MutationObserver(() => {
    document.body.getBoundingClientRect();
    observer.disconnect();
    resolve(Date.now());
  });
  observer.observe(document.getElementById("main"), { subtree: true, childList: true, characterData: true });
})).catch(() => {})"""
# For the receipts that follow a move, so that they do not slow the next.
PAUSE_MS = 250


def _shared(played: Seed, **options) -> tuple[Party, list[Device]]:
    storage = FrailStorage()
    storage.texts = dict(played.local)
    party = Party(storage=storage, key=Navigation(played.table).key, seed=10**9, **options)
    first = Navigation(played.tracker).key
    others = [f"character:{each.id}" for each in party.gm.app.library.seated(party.gm.here, npcs=False)]
    return party, [party.hands(key) for key in list(dict.fromkeys([first, *others]))[:PHONES]]


def times(browser: Browser, url: str, relay: str, count: int) -> dict[str, list[float]]:
    """Twelve are seated, with full logs, and four have phones. One phone is open."""
    played, pages = seed(13, 1200), {}
    for state in ("live", "apart"):
        party, (phone, *_) = _shared(played, live=state == "live", relay=relay)
        for name, device, address, (width, height) in (
            ("laptop", party.gm, played.table, (1280, 800)),
            ("phone", phone, played.tracker, (360, 740)),
        ):
            device.app.sync.live.close()
            context = browser.new_context(viewport={"width": width, "height": height})
            context.add_init_script(AS_A_REPEAT_VISIT + storage_script(device) + NOTE_THE_TAP)
            pages[name, state] = page = context.new_page()
            page.goto(url + address)
            wait_ready(page)
    for (_, state), page in pages.items():
        expect(page.get_by_role("status", name="Shared table")).to_contain_text(state.title(), timeout=60_000)

    found = {}
    for sender, reader, tapping in (("phone", "laptop", taps.marks), ("laptop", "phone", taps.group)):
        found[f"{sender}, until drawn on the {reader}"] = drawn = []
        live = _watched(pages[sender, "live"], tapping(pages[sender, "live"]), pages[reader, "live"], drawn)
        found |= taps.interleaved(
            {f"{sender}, live": live, f"{sender}, apart": tapping(pages[sender, "apart"])}, count
        )
    return found


def _watched(sender: Page, tap: taps.Tap, reader: Page, drawn: list[float]) -> taps.Tap:
    def tap_and_wait() -> float:
        sender.wait_for_timeout(PAUSE_MS)
        reader.evaluate(WATCH)
        took = tap()
        drawn.append(reader.evaluate("drawnAt") - sender.evaluate("tappedAt"))
        sender.wait_for_timeout(PAUSE_MS)
        return took

    return tap_and_wait


def message_sizes(played: Seed) -> dict[str, float]:
    """The medians of what travels when each of four players spends a point, on CPython."""
    party, phones = _shared(played, relay=RELAY)
    party.relay.carried.clear()
    for phone in phones:
        phone.move("spend", cost=1)
        party.settle()
    posts = [(packing.packet_in(data).kind, len(data)) for _, data in party.relay.carried]
    return {kind: median(size for each, size in posts if each == kind) for kind in ("letter", "update")}
