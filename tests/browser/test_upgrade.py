"""What a user made in the real release 1 is all there in today's build, and safe from a tab left behind."""

import shutil
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from tests.browser import release_1
from tests.browser.harness import SLOW_MS, new_tab, reload, reload_by, serve, wait_offline_copy, wait_ready
from tests.browser.tracking import EXAMPLE, save_page
from tests.browser.user import User

LAPTOP = (1280, 800)
CAMPAIGN = "The Marches"
PLOT = "The guide will betray them."
SECRET = "He is the king's brother."

# A tab that sleeps in the background may miss what others do, and still show its old screen when touched.
CAN_SLEEP = """for (const type of ["storage", "secondwind-update"]) {
  addEventListener(type, (event) => window.asleep && event.stopImmediatePropagation());
}"""


@dataclass
class Evening:
    """What the GM should find."""

    log: list[str]
    log_before_last_step: list[str]
    npc_marked: int = 1
    plot: str = PLOT
    notes: str = "Owes the ferryman."


@pytest.fixture(scope="module")
def old_dist(dist):
    return release_1.built()


@pytest.fixture
def old_host(old_dist, hosts):
    return hosts.enter_context(serve(old_dist / "site"))


@pytest.fixture
def old_file(old_dist, tmp_path):
    return shutil.copyfile(old_dist / "second-wind.html", tmp_path / "second-wind.html")


def seat(gm, name):
    return gm.page.get_by_role("listitem", name=name, exact=True)


def log(gm):
    return gm.page.get_by_role("list", name="Log, newest first").get_by_role("listitem")


def visit(gm, *links):
    """From the roster. A seated character's way there is by its table."""
    if (back := gm.find("Back to the table", "link")).is_visible():
        back.click()
    gm.home()
    gm.follow(*links)


def play_in_release_1(gm):
    """Ends on the character's tracker, where the last step marked a third box."""
    gm.home()
    gm.tap(EXAMPLE)
    gm.home()
    gm.tap("New campaign")
    gm.type("Campaign name", CAMPAIGN)
    gm.tap("Make the campaign")
    gm.follow("Table")
    gm.tap("Seat someone", EXAMPLE, "New NPC")
    gm.type("Name", "Guide")
    gm.tap("Add the NPC")
    gm.tap("Stamina box 1", inside=seat(gm, "Guide"))
    gm.type("GM's notes on the campaign", PLOT)
    gm.follow("Approvals")
    gm.tap("Approve both")
    visit(gm, EXAMPLE)
    gm.type("GM's private notes", SECRET)
    gm.type("Notes", Evening.notes)
    gm.tap("Stamina box 2", "Agility", "Roll")
    expect(log(gm).first).to_contain_text("Agility")
    earlier_log = log(gm).all_text_contents()
    gm.tap("Effort +1")
    gm.has_marked(3)
    return Evening(log(gm).all_text_contents(), earlier_log)


def finds_everything(gm, evening):
    """Ends on the character's tracker."""
    visit(gm, CAMPAIGN, "Table")
    gm.has_marked(3, inside=seat(gm, EXAMPLE))
    gm.has_marked(evening.npc_marked, inside=seat(gm, "Guide"))
    expect(gm.field("GM's notes on the campaign")).to_have_value(evening.plot)
    gm.follow("Approvals")
    card = gm.page.get_by_role("region", name=EXAMPLE)
    expect(card.get_by_text("Approved", exact=True)).to_have_count(2)
    expect(card).not_to_contain_text("Changed since")
    gm.home()
    expect(gm.view).not_to_contain_text("set aside")
    gm.follow(EXAMPLE)
    expect(log(gm)).to_have_text(evening.log)
    expect(gm.field("GM's private notes")).to_have_value(SECRET)
    expect(gm.field("Notes")).to_have_value(evening.notes)


def undoes_the_last_step(gm, evening):
    gm.tap("Undo")
    gm.has_marked(2)
    expect(log(gm)).to_have_text(evening.log_before_last_step)


def version(user):
    visit(user, "About")
    return user.view.get_by_text("Version ").first.inner_text()


def update_site(page, host, dist):
    """A tab that opens after a deployment finds the update, and offers it."""
    wait_offline_copy(page)
    host.folder = dist / "site"
    offer = reload(page).get_by_role("button", name="Update now")
    expect(offer).to_be_visible(timeout=SLOW_MS)
    reload_by(page, offer)


def test_the_site_updates_with_everything_kept(device, old_host, dist):
    gm = User(device(old_host, LAPTOP, first_visit=True))
    old_version = version(gm)
    evening = play_in_release_1(gm)
    update_site(gm.page, old_host, dist)
    gm.has_marked(3)
    assert version(gm) != old_version
    finds_everything(gm, evening)
    undoes_the_last_step(gm, evening)


def test_a_saved_page_is_replaced_with_everything_kept(device, old_file, dist, tmp_path):
    gm = User(device(old_file, LAPTOP))
    old_version = version(gm)
    evening = play_in_release_1(gm)
    copy = save_page(gm.page, tmp_path / "copy", with_data=True)
    elsewhere = User(device(copy, LAPTOP))
    elsewhere.sees(CAMPAIGN)

    for user, file in ((gm, old_file), (elsewhere, copy)):
        user.page.keyboard.press("Escape")
        shutil.copyfile(dist / "second-wind.html", file)
        reload(user.page)
        assert version(user) != old_version
        finds_everything(user, evening)
    undoes_the_last_step(gm, evening)


def let_storage_settle(writers, readers):
    """Writes reach another tab a moment later, in order. This waits for one of the test's own."""
    for writer in writers:
        count = writer.page.evaluate("localStorage.settled = String(Number(localStorage.settled ?? 0) + 1)")
        for reader in (*writers, *readers):
            reader.page.wait_for_function("(count) => localStorage.settled === count", arg=count, polling=20)


@pytest.mark.parametrize("build", ["site", "saved"])
def test_a_tab_left_on_release_1_harms_nothing(device, request, dist, build):
    """On the site a reload brings today's build. An old saved page stays as it is, and shares the storage."""
    home = request.getfixturevalue("old_host" if build == "site" else "old_file")
    undoing = User(device(home, LAPTOP, init_script=CAN_SLEEP, first_visit=True))
    evening = play_in_release_1(undoing)
    # One tab for each deed, as the first tap on a stale screen replaces it.
    marking, typing = old_tabs = [User(new_tab(undoing.page)) for _ in range(2)]
    old_tabs.append(undoing)
    for old in old_tabs:
        old.has_marked(3)
        old.page.evaluate("window.asleep = true")

    if build == "site":
        gm = User(new_tab(undoing.page))
        update_site(gm.page, home, dist)
    else:
        gm = User(undoing.page.context.new_page())
        gm.page.goto((dist / "second-wind.html").as_uri())
        wait_ready(gm.page)
    evening.plot, evening.notes, evening.npc_marked = "The guide is loyal.", "Paid the ferryman.", 2
    visit(gm, CAMPAIGN, "Table")
    gm.type("GM's notes on the campaign", evening.plot)
    gm.tap("Stamina box 2", inside=seat(gm, "Guide"))
    visit(gm, EXAMPLE)
    gm.type("Notes", evening.notes)
    let_storage_settle([gm], old_tabs)

    marking.tap("Effort +1")
    typing.type("Notes", "Typed in the old tab.")
    undoing.tap("Undo")
    for old in old_tabs:
        old.page.evaluate("window.asleep = false")
    visit(undoing)
    undoing.tap("New character")
    undoing.type("Name", "Latecomer")
    undoing.tap("Start from nothing")
    reload(undoing.page)
    let_storage_settle(old_tabs, [gm])

    finds_everything(gm, evening)
    reload(gm.page)
    finds_everything(gm, evening)
    visit(gm)
    gm.sees("Latecomer")
