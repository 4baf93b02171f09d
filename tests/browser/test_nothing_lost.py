"""Each way of losing data, caused for real."""

import json
import re

from playwright.sync_api import expect

from tests.browser.harness import new_tab, reload
from tests.browser.scenes import mid_campaign, storage_script
from tests.browser.user import User
from tests.support import Tab

FILL_STORAGE = """() => {
    for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage.setItem("filler" + n++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });"""
# After the head, the commit and one record, no write reaches the storage: as if the tab had died there.
LOSE_POWER = """() => {
    let left = 3;
    for (const method of ["setItem", "removeItem"]) {
        const real = Storage.prototype[method];
        Storage.prototype[method] = function (...given) {
            if (this !== localStorage || left-- > 0) real.apply(this, given);
        };
    }
}"""


def knight(device, folder=None, **options):
    user = User(device(**options), folder)
    user.tap("Sir Aldric Thorne")
    return user


def exported(user):
    user.follow("Share")
    return json.loads(user.download("Download file").read_bytes())


def test_two_tabs(device):
    first = knight(device)
    second = User(new_tab(first.page))
    first.tap("Spend 1 Stamina")
    second.has_marked(1)
    second.tap("Spend 1 Stamina")
    first.has_marked(2)
    first.tap("Undo")
    first.sees("Another tab has changed", first.news)
    first.tap("Spend 1 Stamina")
    second.has_marked(3)
    second.follow("Build")
    second.type("Name", "Aldric the Bold")
    first.sees("Aldric the Bold")
    first.tap("Undo")
    first.has_marked(2)
    expect(second.field("Name")).to_have_value("Aldric the Bold")
    expect(reload(first.page)).to_have_url(re.compile("/play$"))
    expect(reload(second.page)).to_have_url(re.compile("/build$"))


def test_storage_full(device, tmp_path):
    user = knight(device, tmp_path)
    user.tap("Spend 1 Stamina")
    user.page.evaluate(FILL_STORAGE)
    user.type("Notes", "n" * 19_000)
    user.tap("Spend 1 Stamina")
    expect(user.page.get_by_role("alert")).to_contain_text("Not saved")
    assert exported(user)["kit"]["notes"] == "n" * 19_000
    expect(user.page.get_by_role("alert")).to_contain_text("Not saved")

    other = User(new_tab(user.page, "#/"))
    other.follow("Sir Aldric")
    other.has_marked(1)
    user.follow("Make room")
    user.sees("the last changes to Sir Aldric Thorne wait in this tab")
    expect(user.page.get_by_text("Everything is saved")).to_have_count(0)
    user.page.evaluate("localStorage.removeItem('filler0')")
    user.tap("Try again")
    expect(user.page.get_by_role("alert")).to_have_count(0)
    other.has_marked(2)


def test_what_was_deleted_comes_back_after_its_tab_has_closed(device):
    user = knight(device)
    user.tap("Spend 1 Stamina", "Undo")
    expect(user.find("Undo")).to_be_disabled()
    user.tap("Redo")
    user.home()
    expect(user.find("Undo")).to_have_accessible_description("Undo for Sir Aldric Thorne: Effort: 1 Stamina")
    user.tap("More for Sir Aldric Thorne", "Delete")
    later = User(new_tab(user.page, "#/"))
    user.page.close()
    later.follow("Recently deleted")
    later.tap("Restore Sir Aldric Thorne")
    later.home()
    later.follow("Sir Aldric Thorne")
    later.has_marked(1)


def test_a_backup_is_dated_by_the_users_own_evening(device, tmp_path):
    user = User(device(address="#/data", timezone_id="America/Los_Angeles", fake_clock=True), tmp_path)
    user.page.clock.set_fixed_time("2031-03-08T03:30:00Z")
    assert user.download("Back up everything").name == "backup-2031-03-07-second-wind.json"
    user.tap("I have the file")
    user.sees("Last backup: 7 March 2031, 19:30")


def test_storage_blocked(device, tmp_path):
    user = knight(device, tmp_path, init_script=BLOCK_STORAGE)
    user.tap("Spend 1 Stamina", "Spend 1 Stamina", "Undo")
    expect(user.page.get_by_role("alert")).to_contain_text("Not saved")
    assert exported(user)["play"]["stamina_marked"] == 1


def test_damaged_and_too_new_records_are_set_aside(device, tmp_path):
    tab = Tab()
    cut, newer, _ = (tab.example(name) for name in ("knight", "adept", "mage"))
    texts = tab.shared.texts
    texts[cut], texts[newer] = texts[cut][:300], texts[newer].replace('"version":3', '"version":9')
    user = User(device(init_script=storage_script(tab)), tmp_path)
    user.sees("2 records cannot be opened")
    user.follow("Teodric Vane")
    user.tap("End Turn")
    user.home()
    user.follow("See why")
    user.sees("from a newer Second Wind")
    row = user.page.get_by_role("listitem").filter(has_text="Sir Aldric Thorne")
    assert texts[cut] in json.loads(user.download("Download", row).read_bytes())["records"].values()
    for key in (cut, newer):
        assert user.page.evaluate("(key) => localStorage['second-wind:' + key]", key) == texts[key]


def test_a_write_cut_off_between_two_records(device):
    tab, addresses = mid_campaign()
    gm = User(device(size=(1280, 800), init_script=storage_script(tab), address=addresses["deryni"]))
    gm.page.evaluate(LOSE_POWER)
    gm.tap("Sleep")
    assert gm.page.evaluate("'second-wind:pending' in localStorage")
    reload(gm.page)
    gm.sees("Day 2, 09:00")
    expect(gm.page.get_by_role("button", pressed=True)).to_have_count(0)


def test_500_characters_fit_and_can_be_found(device, tmp_path):
    tab = Tab()
    data = json.loads(tab.file_of(tab.example("spy")))
    del data["rules"]
    tab.receive(*(json.dumps(data | {"id": f"n{n}", "name": f"Monk {n}"}) for n in range(499)))
    (tmp_path / "backup.json").write_text(tab.backup(), "utf-8")
    user = User(device())
    user.import_files(tmp_path / "backup.json")
    user.sees("Imported 500")
    reload(user.page)
    user.type("Find by name", "monk 498")
    user.follow("Monk 498")
    user.tap("Spend 1 Stamina")
    expect(user.page.get_by_role("alert")).to_have_count(0)


def test_an_evicted_browser_is_restored_from_its_backup(device, tmp_path):
    spy = "if (navigator.storage) navigator.storage.persist = async () => (window.askedToPersist = true);"
    user = knight(device, tmp_path, init_script=spy)
    user.tap("Spend 1 Stamina")
    assert user.page.evaluate("window.askedToPersist")
    user.home()
    user.follow("Your data")
    user.sees("No backup yet. 2 changes so far.")
    backup = user.download("Back up everything")
    user.sees("No backup yet.")
    user.tap("I have the file")
    user.sees("0 changes since")
    user.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    reload(user.page)
    user.import_files(backup)
    user.has_marked(1)
    user.tap("Spend 1 Stamina")
    user.home()
    user.import_files(backup)
    user.sees("Nothing will change. What is here is newer.")
    user.tap("Merge")
    user.has_marked(2)


def test_typing_survives_a_redraw_a_reload_and_a_closed_tab(device, tmp_path):
    user = knight(device, tmp_path)
    other = User(new_tab(user.page))
    user.unfold("Gear and notes")
    user.field("Notes").press_sequentially("Owes the mler")
    user.page.keyboard.press("ArrowLeft")
    user.page.keyboard.press("ArrowLeft")
    user.page.keyboard.press("ArrowLeft")
    other.tap("Spend 1 Stamina")
    user.has_marked(1)
    user.page.keyboard.type("il")
    expect(user.field("Notes")).to_have_value("Owes the miller")
    user.tap("Pass time…")
    user.type("Days", 12)
    reload(user.page)
    expect(user.field("Days")).to_have_value("12")
    user.type("Days", 13)
    user.page.close()
    user.page = new_tab(other.page)
    expect(user.field("Days")).to_have_value("13")
    user.tap("Close")
    assert exported(user)["kit"]["notes"] == "Owes the miller"


def test_an_unexpected_error_leaves_the_last_good_state(device):
    user = knight(device, expect_errors=["no downloads today"])
    user.tap("Spend 1 Stamina")
    user.follow("Share")
    user.page.evaluate("() => { URL.createObjectURL = () => { throw new Error('no downloads today'); }; }")
    user.tap("Download file")
    user.sees("Something went wrong inside the app", user.news)
    expect(user.page.locator("body")).not_to_contain_text("Traceback")
    user.follow("Play")
    user.has_marked(1)


def test_a_saved_page_carries_everything_and_never_rolls_back(device, tmp_path):
    tab, addresses = mid_campaign(" </script><!--")
    first = User(device(init_script=storage_script(tab), address="#/data"), tmp_path / "first")
    first.sees("holds the GM's secrets")
    second = User(device(first.download("Save an offline copy with my data")), tmp_path / "second")
    second.type("Find by name", "Aldric")
    second.sees("Sir Aldric Thorne </script><!--")
    second.follow("Sir Aldric Thorne")
    second.has_marked(3)
    second.tap("Spend 1 Stamina")
    reload(second.page)
    second.has_marked(4)
    second.page.keyboard.press("ControlOrMeta+s")
    third = User(device(second.download("Save an offline copy with my data"), address=addresses["deryni"]))
    third.has_marked(4, inside=third.page.get_by_role("listitem", name="Sir Aldric"))
    expect(third.page.get_by_role("listitem", name="Bandit </script><!-- ×5")).to_be_visible()


def test_the_backup_reminder_can_be_put_off_and_a_restore_undone(device, tmp_path):
    tab = Tab()
    tab.example()
    for _ in range(30):
        tab.play(move="rest", minutes=1)
    other = Tab()
    other.example("mage")
    (tmp_path / "other.json").write_text(other.backup(), "utf-8")
    user = User(device(init_script=storage_script(tab)))
    user.sees("31 changes with no backup")
    user.tap("Next week")
    reload(user.page)
    expect(user.page.get_by_text("with no backup")).to_have_count(0)
    user.import_files(tmp_path / "other.json")
    user.tap("Replace everything")
    user.sees("Removed: Sir Aldric Thorne")
    user.tap("Replace everything")
    characters = user.page.get_by_role("main").get_by_role("link", name=" · ")
    expect(characters).to_contain_text(["Teodric Vane"])
    expect(characters).to_have_count(1)
    user.tap("Undo")
    expect(characters).to_contain_text(["Sir Aldric Thorne"])
