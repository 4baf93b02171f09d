"""One table on several devices, each a profile of its own."""

import re
import threading

import pytest
from playwright.sync_api import expect

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.site.server import make_server
from tests.browser.harness import HOST, ROOM, new_tab, reload, run_python, wait_ready
from tests.browser.scenes import storage_script
from tests.browser.second_evening import LAPTOP, ByHand, Live, expect_status, seat
from tests.browser.test_policy import WATCH, expect_refusal
from tests.browser.user import User
from tests.chronicled import ADEPT
from tests.party import Party
from tests.relaying import TableCommand
from tests.support import Tab

DIAL = "(url) => void new WebSocket(url)"
# The app hears that the page was hidden, and then that ten minutes have passed.
LOCK_AND_WAKE = """() => {
  const now = Date.now;
  for (const hidden of [true, false]) {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    Date.now = () => now() + 600_000;
  }
}"""

# The socket stays open, but nothing leaves by it, and 13 seconds pass.
FALL_SILENT = """() => {
  const now = Date.now;
  WebSocket.prototype.send = () => {};
  Date.now = () => now() + 13_000;
}"""

# A headless browser has no screen to keep on, and refuses the real lock.
NOTE_LOCKS_AND_BUZZES = """() => {
  window.asked = [];
  navigator.vibrate = () => asked.push("buzz");
  navigator.wakeLock.request = async (kind) => (asked.push(kind), { release: () => asked.push("released") });
}"""


@pytest.fixture
def laptop(hosts):
    return hosts.enter_context(TableCommand())


def test_the_second_evening_live_from_a_laptop_with_no_internet(device, laptop, tmp_path):
    room = laptop.url.replace(HOST, ROOM)
    device.expect_error(*(re.escape(laptop.relay.replace(HOST, each)) for each in (HOST, ROOM)))
    # With no offline copy, a font may be asked for while the laptop is restarting.
    device.expect_error("ERR_CONNECTION_REFUSED")
    evening = Live(device, tmp_path, laptop, gms_build=laptop.url, phones_build=room)
    evening.play()
    assert [each.page.evaluate("isSecureContext") for each in evening.phones.values()] == [False] * 4


def test_the_second_evening_by_hand(device, tmp_path):
    ByHand(device, tmp_path).play()


def seated(device, laptop, phones_build="site"):
    """The GM on the hosted site, and the Adept's phone, both live by way of the laptop's relay."""
    device.expect_error(re.escape(laptop.relay))
    party = Party(relay=laptop.relay)
    party.time = 10**9
    tabs = party.gm, party.joins(ADEPT)
    for tab in tabs:
        tab.app.sync.live.close()
    gm = User(device(size=LAPTOP, init_script=storage_script(tabs[0]), address=address_of(party.key)))
    phone = User(device(phones_build, init_script=storage_script(tabs[1]), address=address_of(key_of(ADEPT))))
    expect_status(gm, "1 of 1 connected")
    expect_status(phone, "Live")
    return gm, phone


def test_a_locked_phone_a_reload_and_a_second_tab_double_nothing_and_a_silent_drop_shows(device, laptop):
    gm, phone = seated(device, laptop)
    with phone.page.expect_event("websocket"):
        phone.page.evaluate(LOCK_AND_WAKE)
    phone.tap("Spend 1 Power")
    gm.sees("Power 9 of 10", seat(gm, "Adept"))

    phone.tap("Spend 1 Power")
    reload(phone.page)
    gm.sees("Power 8 of 10", seat(gm, "Adept"))
    second = User(new_tab(gm.page, "#" + gm.page.url.partition("#")[2]))
    expect_status(second, "1 of 1 connected")
    phone.tap("Spend 1 Power")
    for user in (gm, second):
        user.sees("Power 7 of 10", seat(user, "Adept"))
    second.page.close(run_before_unload=True)
    gm.tap("Sleep")
    phone.has_marked(0, 0)

    phone.page.evaluate(FALL_SILENT)
    expect_status(phone, "Waiting · not connected")


def test_words_that_arrive_are_not_typed_over(device, laptop):
    gm, phone = seated(device, laptop)
    gm.tap("Adept")
    gm.follow("Full page", "Build")
    phone.follow("Build")
    fields = [each.field("Family and rank") for each in (gm, phone)]
    fields[0].focus()
    fields[1].press_sequentially("A ward")
    expect(fields[0]).to_have_value("A ward")
    fields[0].press("End")
    fields[0].press_sequentially(" of the duke")
    expect(fields[1]).to_have_value("A ward of the duke")


def test_the_saved_page_joins_live_and_connects_to_nothing_else(device, laptop):
    party = Party(relay=laptop.relay)
    party.gm.app.sync.live.close()
    gm = User(
        device(size=LAPTOP, init_script=storage_script(party.gm), address=address_of(party.key, "players"))
    )
    page = device(
        "saved", init_script=f"window.refused = []; {WATCH}", expect_errors=["Content Security Policy"]
    )
    page.context.set_offline(False)
    player = User(page)
    player.tap("Sir Aldric")
    expect_refusal(page, DIAL, laptop.relay, "connect-src")
    device.expect_error(re.escape(laptop.relay))

    player.home()
    player.follow("Scan or paste")
    player.type("A file's text, or a link", party.invitation)
    player.tap("Import the text")
    with page.expect_event("domcontentloaded"):
        player.tap("Join live")
    wait_ready(page)
    gm.tap("Admit")
    expect_status(player, "Live")
    player.tap("Spend 1 Stamina")
    gm.sees("Effort: 1 Stamina", gm.news)
    expect_refusal(page, DIAL, laptop.relay.replace(HOST, ROOM), "connect-src")


def test_a_gm_has_the_same_campaigns_under_either_command(device, laptop, dist):
    tab = Tab()
    tab.create_campaign(game="vers", name="Ashes")
    page = device(laptop.url, init_script=storage_script(tab))
    page.goto("about:blank")
    laptop.stop()
    with make_server(dist / "site", laptop.port) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(laptop.url)
            gm = User(wait_ready(page))
            gm.follow("Ashes")
            gm.set_up("Players")
            gm.sees("free public relays")
            page.goto("about:blank")
        finally:
            server.shutdown()


def test_someone_who_plays_alone_loads_none_of_it(device):
    player = User(device())
    player.tap("Sir Aldric", "Spend 1 Stamina", "Undo")
    fetched = player.page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [url for url in fetched if "/wire." in url or "/camera." in url] == []
    assert not run_python(player.page, "import sys; any('sync' in name.split('.') for name in sys.modules)")
    expect(player.page.get_by_role("status", name="Shared table")).to_have_count(0)


def test_a_phone_stays_on_for_a_fight_and_buzzes_when_it_is_needed(device, laptop):
    gm, phone = seated(device, laptop)
    phone.page.evaluate(NOTE_LOCKS_AND_BUZZES)
    phone.unfold("At the table")
    gm.tap("Start a fight")
    expect(phone.page).to_have_title(re.compile("^Your go · Adept"))
    assert phone.page.evaluate("asked") == ["buzz", "screen"]
    phone.tap("Pass")
    expect(phone.page).to_have_title(re.compile("^Adept"))
    gm.tap("End the fight…", "End with a cost of 1")
    phone.has_marked(1, 0)
    assert phone.page.evaluate("asked") == ["buzz", "screen", "released"]
