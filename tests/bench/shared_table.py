"""Taps at a shared table, how soon another device draws them, and the size of what travels."""

from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, Page, expect

from secondwind.app.navigation import Navigation
from secondwind.files.records import key_of
from secondwind.sync.protocol import packing
from secondwind.sync.protocol.messages import LONGEST_NOTE
from secondwind.sync.protocol.records import NOTES_KEPT
from tests.bench import taps
from tests.bench.seed import Seed, seed
from tests.bench.visits import LAPTOP, PHONE
from tests.browser.conftest import AS_A_REPEAT_VISIT
from tests.browser.harness import wait_ready
from tests.browser.scenes import storage_script
from tests.browser.user import SPACE_OUT_EVENTS
from tests.party import RELAY, Device, Party

PHONES = 4
IN_A_FIGHT = "the largest update in a fight"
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
WATCH_FOR_A_RESULT = """() => void (window.drawnAt = new Promise((resolve) => {
  let sent = false;
  new MutationObserver((_, observer) => {
    const shown = document.querySelector("#news .result");
    if (!shown) sent = true;
    if (!(sent && shown)) return;
    document.body.getBoundingClientRect();
    observer.disconnect();
    resolve(Date.now());
  }).observe(document.getElementById("app"), { subtree: true, childList: true });
}))"""
# For the receipts that follow a move, so that they do not slow the next.
PAUSE_MS = 250


def shared(played: Seed, **options) -> tuple[Party, list[Device]]:
    party = Party(storage=played.storage(), key=Navigation(played.table).key, seed=10**9, **options)
    first = Navigation(played.tracker).key
    others = [f"character:{each.id}" for each in party.gm.app.library.seated(party.gm.here, npcs=False)]
    return party, [party.hands(key) for key in list(dict.fromkeys([first, *others]))[:PHONES]]


def times(browser: Browser, url: str, relay: str, count: int) -> dict[str, list[float]]:
    """Twelve are seated, with full logs, and four have phones. One phone is open."""
    played, pages = seed(13, 1200), {}
    for state in ("live", "apart"):
        party, (phone, *_) = shared(played, live=state == "live", relay=relay)
        for name, device, address, size in (
            ("laptop", party.gm, played.table, LAPTOP),
            ("phone", phone, played.tracker, PHONE),
        ):
            pages[name, state] = _opened(browser, device, url + address, size)
    for (_, state), page in pages.items():
        _wait_until(page, {"live": "Live", "apart": "By hand"}[state])

    found = {}
    for sender, reader, tapping in (("phone", "laptop", taps.marks), ("laptop", "phone", taps.group)):
        found[f"{sender}, until drawn on the {reader}"] = drawn = []
        live = _watched(pages[sender, "live"], tapping(pages[sender, "live"]), pages[reader, "live"], drawn)
        found |= taps.interleaved(
            {f"{sender}, live": live, f"{sender}, apart": tapping(pages[sender, "apart"])}, count
        )
    return found


def _opened(browser: Browser, device: Device, address: str, size: dict[str, int]) -> Page:
    device.app.sync.live.close()
    context = browser.new_context(viewport=size)
    context.add_init_script(AS_A_REPEAT_VISIT + storage_script(device) + NOTE_THE_TAP)
    page = context.new_page()
    page.goto(address)
    wait_ready(page)
    return page


def _wait_until(page: Page, status: str) -> None:
    expect(page.get_by_role("status", name="Shared table")).to_contain_text(status, timeout=60_000)


def _start_a_fight(party: Party, phones: list[Device]) -> list[str]:
    """The ids of three bandits. The phones go first."""
    gm = party.gm
    gm.add_npc(key=party.key, line="Footpad x3, Sword Fair, leather")
    foes = [gm.named(name).id for name in ("Footpad", "Footpad 2", "Footpad 3")]
    players = [each.id for each in gm.app.library.seated(gm.side.campaign, npcs=False)]
    order = list(dict.fromkeys([*(each.character.id for each in phones), *players, *foes]))
    gm.show_npcs(key=party.key, who=foes, shown=True)
    gm.play(key=party.key, move="start_combat", who=order)
    gm.play(key=party.key, move="reorder", order=order)
    party.settle()
    return foes


def attack_times(browser: Browser, url: str, relay: str, count: int) -> dict[str, list[float]]:
    """The same attack from the phone and at the table in turn. The GM undoes each, so the go stays."""
    played = seed(13, 1200)
    party, phones = shared(played, relay=relay)
    _start_a_fight(party, phones)
    laptop = _opened(browser, party.gm, url + played.table, LAPTOP)
    phone = _opened(browser, phones[0], url + played.tracker, PHONE)
    _wait_until(laptop, "Live")
    at_the_table, attack = taps.attack(laptop), phone.get_by_role("button", name="Attack…")
    phone.evaluate(SPACE_OUT_EVENTS)

    def from_the_phone() -> float:
        phone.bring_to_front()
        attack.click()
        phone.wait_for_timeout(PAUSE_MS)
        phone.evaluate(WATCH_FOR_A_RESULT)
        phone.get_by_role("dialog").get_by_role("button", name="Roll").click()
        return phone.evaluate("async () => (await drawnAt) - tappedAt")

    def undone(tap: taps.Tap) -> float:
        took = tap()
        laptop.wait_for_timeout(PAUSE_MS)
        laptop.get_by_role("button", name="Undo").click()
        expect(attack).to_be_visible()
        laptop.wait_for_timeout(PAUSE_MS)
        return took

    both = {
        "an attack from the phone, until drawn there": from_the_phone,
        "the same at the table": at_the_table,
    }
    return taps.interleaved({name: partial(undone, tap) for name, tap in both.items()}, count)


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
    party, phones = shared(played, relay=RELAY)
    party.relay.carried.clear()
    for phone in phones:
        phone.move("spend", cost=1)
        party.settle()
    posts = [(packing.packet_in(data).kind, len(data)) for _, data in party.relay.carried]
    sizes = {kind: median(size for each, size in posts if each == kind) for kind in ("letter", "update")}
    return sizes | {IN_A_FIGHT: _largest_update_in_a_fight(party, phones)}


def _largest_update_in_a_fight(party: Party, phones: list[Device]) -> int:
    """Over three rounds in which each phone attacks and defends, and holds as many long notes as it keeps."""
    gm, foes, rng = party.gm, _start_a_fight(party, phones), Random(0)
    words = Path(__file__).parents[2].joinpath("docs/rules.md").read_text("utf-8").split()
    for _ in range(NOTES_KEPT):
        gm.send_note(key=party.key, device="everyone", text=" ".join(rng.sample(words, 200))[:LONGEST_NOTE])
    party.relay.carried.clear()
    for round in (1, 2, 3):
        for phone, foe in zip(phones, cycle(foes)):
            gm.attempt(
                "play", key=party.key, move="strike", who=[foe], target=phone.character.id, to_damage=-9
            )
            party.settle()
            key = key_of(phone.character)
            for asked in phone.character.seat.requests:
                phone.move("answer", request=asked.id)
            phone.attempt("play", key=key, move="attack", target=foe)
            party.settle()
        gm.play(key=party.key, move="end_round", number=round)
    return max(len(data) for _, data in party.relay.carried if packing.packet_in(data).kind == "update")
