"""Accessibility: the keyboard, keeping the place, and reduced motion. test_scenes.py runs axe."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import reload
from tests.browser.scenes import mid_campaign, storage_script
from tests.browser.user import User, starting


class KeyboardUser(User):
    """Reaches every control with Tab alone."""

    def reach(self, control):
        handle = control.element_handle()
        for _ in range(120):
            if handle.evaluate("(control) => control === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    def tap(self, *names, role="button", inside=None):
        for name in names:
            self.reach(self.find(name, role, inside))
            self.page.keyboard.press("Enter")
            assert self.page.evaluate("document.activeElement !== document.body"), f"focus lost after {name}"

    def type(self, label, text, inside=None):
        self.reach(self.field(label))
        self.page.keyboard.type(str(text))


def test_the_whole_journey_by_keyboard(device):
    user = KeyboardUser(device(size=(1280, 800)))
    keyboard = user.page.keyboard
    user.tap("New character")
    user.type("Name", "Kay")
    keyboard.press("Enter")
    user.follow("Skills")
    user.tap("Spend points on a group", "1 point, many skills", "Choose a Fair skill")
    user.type("Search, or name a skill of your own", "swo")
    keyboard.press("Enter")
    expect(user.find("Sword")).to_be_focused()
    user.follow("Attributes")
    user.tap("Raise Stamina")
    for _ in range(2):
        keyboard.press("Enter")
    user.sees("7 Stamina boxes")
    assert user.page.evaluate("document.activeElement !== document.body")
    user.follow("Play")
    user.tap("Stamina box 5")
    expect(user.find("Stamina box 5")).to_be_focused()
    expect(user.page.locator("[aria-live=polite]").last).to_contain_text("now Tired")
    user.tap("Rest…")
    keyboard.press("Escape")
    expect(user.find("Rest…")).to_be_focused()
    keyboard.press("ControlOrMeta+z")
    user.has_marked(0)
    keyboard.press("ControlOrMeta+Shift+z")
    user.has_marked(5)


def test_the_gms_shortcuts_and_their_list(device):
    tab, addresses = mid_campaign()
    gm = User(device(size=(1280, 800), init_script=storage_script(tab), address=addresses["deryni"]))
    keyboard = gm.page.keyboard
    keyboard.press("a")
    gm.sees("Ticked: Everyone")
    keyboard.press("s")
    gm.sees("Day 2, 09:00")
    gm.unfold("GM's notes")
    gm.field("GM's notes on the campaign").press_sequentially("masks")
    gm.sees("Day 2, 09:00")
    gm.find("Rest…").focus()
    keyboard.press("?")
    gm.sees("March, or another timed activity")
    gm.tap("Turn single-key shortcuts off", "Close")
    keyboard.press("s")
    gm.tap("Party")
    gm.sees("Day 2, 09:00")


def test_back_forward_and_reload_keep_the_place(device):
    user = User(device())
    user.tap("Brother Osric")
    user.follow("Build", "Skills", "Review")
    user.page.go_back()
    expect(user.page.get_by_role("link", name=starting("Skills"))).to_have_attribute("aria-current", "step")
    reload(user.page)
    expect(user.page.get_by_role("heading", name="Skills", exact=True).first).to_be_visible()
    user.page.go_forward()
    user.sees("Bent rules")
    expect(user.page).to_have_title(re.compile("^Brother Osric"))


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "rise")])
def test_reduced_motion_is_respected(device, motion, animation):
    user = User(device(reduced_motion=motion))
    user.tap("New character")
    expect(user.view).to_have_css("animation-name", animation)
