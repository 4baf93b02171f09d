"""Numbers, durations and long texts as people type them, Back in a dialog, and other keyboards."""

import re

from playwright.sync_api import expect

from tests.browser.harness import reload
from tests.browser.scenes import SCENES, Scene, mid_campaign, storage_script
from tests.browser.user import User


def at(device, address, **options):
    tab, addresses = mid_campaign()
    page = device(init_script=storage_script(tab), address=address.format(**addresses), **options)
    return User(page), addresses


def is_stored(page, text):
    records = page.evaluate("({ ...localStorage })")
    return any(text in each for key, each in records.items() if re.search(":(character|rules):", key))


def test_a_bound_number_counts_when_it_is_finished(device):
    user, addresses = at(device, "{spy}/build/background", has_touch=True)
    page, age = user.page, user.field("Age")

    age.click()
    page.keyboard.type("97")
    expect(age).to_have_value("97")
    assert not is_stored(page, '"age":9')
    page.keyboard.press("Tab")
    user.sees("Changed “Age”", user.news)
    assert is_stored(page, '"age":97')
    expect(page.locator("textarea").first).to_be_focused()

    age.tap()
    page.keyboard.type("1,5")
    page.keyboard.press("Enter")
    user.sees("Age is “1,5”, and should be a whole number.")
    expect(age).to_have_attribute("aria-invalid", "true")

    age.fill("88")
    age.hover()
    page.mouse.wheel(0, -100)
    reload(page)
    expect(age).to_have_value("88")
    assert is_stored(page, '"age":88')

    # A pool of 0 brings a warning, which moves the link away from where the press began.
    for stamina, press, options in (("0", "click", {"delay": 50}), ("3", "tap", {})):
        Scene("{Tam}/build/character").visit(page, addresses)
        user.type("Resolve", 0)
        user.field("Stamina").fill(stamina)
        getattr(page.get_by_role("link", name="Abilities").last, press)(**options)
        expect(page).to_have_url(re.compile("/abilities$"))
        Scene("{Tam}/build/character").visit(page, addresses)
        expect(user.field("Stamina")).to_have_value(stamina)

    user.field("Stamina").fill("5")
    page.get_by_role("heading", name="Power Source").click()
    user.sees("Changed “Stamina”", user.news)

    expect(user.field("Bonus")).to_have_attribute("inputmode", "text")
    user.field("Bonus").fill("\N{MINUS SIGN}7")
    user.tap("Undo")
    user.sees("Undone:", user.news)
    expect(user.field("Bonus")).to_have_value("0")
    user.tap("Redo")
    expect(user.field("Bonus")).to_have_value("-7")


def test_a_duration_is_read_as_typed_or_refused_by_its_label(device):
    user, _ = at(device, "{adept}/play")
    user.tap("Rest…")
    user.field("Hours").press("Enter")
    user.sees("Hours is empty, and should be a length of time")
    user.field("Hours").press_sequentially("1,5\n")
    user.sees("Day 2, 02:30")
    user.tap("Recover…")
    user.field("Points").click()
    user.page.keyboard.type("1,5\n")
    user.sees("Points is “1,5”, and should be a whole number.")


def test_back_closes_only_the_dialog_and_leaves_a_plain_history(device):
    user, _ = at(device, "#/")
    page, dialog = user.page, user.page.get_by_role("dialog")
    user.follow("Brother Osric")
    tracker = page.evaluate("location.href")

    user.tap("Rest…")
    user.type("Hours", "3")
    page.go_back()
    expect(dialog).to_be_hidden()
    expect(page).to_have_url(tracker)
    user.tap("Rest…")
    reload(page)
    expect(user.field("Hours")).to_have_value("3")
    page.go_back()
    expect(dialog).to_be_hidden()
    page.go_forward()
    expect(page).to_have_url(tracker)

    user.tap("Spend more…")
    dialog.evaluate("(dialog) => dialog.scrollTo(0, 400)")
    user.tap("Close", "Another skill…")
    expect(dialog).to_have_js_property("scrollTop", 0)
    user.tap("Close")
    page.go_back()
    expect(page).to_have_url(re.compile("#/$"))

    user.tap("New campaign")
    user.field("Campaign name").press_sequentially("Gwynedd\n")
    expect(page).to_have_title(re.compile("^Gwynedd"))
    page.go_back()
    expect(page).to_have_title("Second Wind")
    page.go_forward()
    expect(page).to_have_title(re.compile("^Gwynedd"))


def test_a_pasted_list_is_previewed_after_a_pause_and_never_lost(device):
    user, addresses = at(device, "#/", fake_clock=True)
    page = user.page
    SCENES["paste"].visit(page, addresses)
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 3600)
    preview = user.view.get_by_role("region", name="Preview")

    page.keyboard.type("Fenland: Punting")
    expect(preview).to_be_hidden()
    page.clock.run_for(500)
    expect(preview).to_contain_text("Punting")

    page.keyboard.type(", Eeling")
    page.keyboard.press("Escape")
    SCENES["paste"].visit(page, addresses)
    expect(user.field("The list")).to_have_value("Fenland: Punting, Eeling")

    page.keyboard.type(", Reed Cutting")
    expect(user.field("The list")).to_have_value("Fenland: Punting, Eeling, Reed Cutting")
    user.tap("Use this list")
    assert is_stored(page, "Reed Cutting")


def test_shortcuts_on_a_russian_keyboard_and_under_caps_lock(device):
    user, _ = at(device, "{deryni}/table", size=(1280, 800))
    devtools = user.page.context.new_cdp_session(user.page)

    def press(key, code, *, control=False, shift=False):
        event = {"key": key, "code": code, "modifiers": 2 * control + 8 * shift}
        for kind in ("rawKeyDown", "keyUp"):
            devtools.send("Input.dispatchKeyEvent", {"type": kind, **event})

    press("ы", "KeyS")
    user.sees("Day 2, 09:00")
    press("я", "KeyZ", control=True)
    user.sees("Undone:")
    press("z", "KeyZ", control=True, shift=True)
    user.sees("Redone:")
    press("Z", "KeyZ", control=True)
    user.sees("Undone:")
    press("ы", "KeyS", control=True)
    expect(user.find("Save an empty offline copy")).to_be_visible()
