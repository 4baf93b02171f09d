"""Accessibility: axe on every screen and dialog, narrow screens, the keyboard, and keeping the place."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from secondwind import ui
from secondwind.files import links
from tests.browser.harness import ROOT, new_tab, reload
from tests.browser.scenes import SCENES, mid_campaign, stored
from tests.browser.user import User, starting
from tests.support import example

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
RUN_AXE = """async (only) => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run({ runOnly: only || tags, resultTypes: ["violations"] });
    return violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 150)}`);
}"""
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
    .some((each) => each.scrollWidth > each.clientWidth)"""
FILL_STORAGE = """() => {
  const spare = Object.keys(localStorage).filter((key) => /:(undo:|redo:|screen|deleted:)/.test(key));
  for (const key of spare) localStorage.removeItem(key);
  // A change here tells the tab to read the storage again.
  localStorage["second-wind:head"] += " ";
  for (let size = 2 ** 22, number = 0; size; ) {
    try { localStorage.setItem(`filler ${number++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def every_scene(page, tab, addresses, folder):
    """Yields on each, and on those that only a file, a link, another tab or a full storage leads to."""
    for name, scene in SCENES.items():
        scene.visit(page, addresses)
        yield name
    page.goto(links.link(example("spy"), page.url.partition("#")[0]).url)
    expect(page.get_by_text("This is a preview")).to_be_visible()
    yield "link preview"
    (folder / "backup.json").write_text(tab.backup(), "utf-8")
    (folder / "bad.json").write_text("{")
    user = User(page)
    user.home()
    user.import_files(folder / "backup.json", folder / "bad.json")
    user.sees("Not imported")
    yield "import preview"
    SCENES["encounter"].visit(page, addresses)
    user.field("Who is in it").fill("Three wolves and a bear")
    other = new_tab(page, "#/")
    User(other).tap("More for The Marcher Lords", "Delete")
    other.close()
    user.sees("No longer here")
    yield "gone"
    SCENES["manage"].visit(page, addresses)
    page.evaluate(FILL_STORAGE)
    user.tap("Delete")
    user.sees("Delete for good?")
    yield "for-good"


def test_every_dialog_has_a_scene():
    dialogs = {path.stem for path in Path(ui.__file__).parent.glob("**/dialogs/*.html")}
    assert dialogs <= {name.removeprefix("vers-") for name in SCENES} | {"gone", "for-good"}


def test_axe_finds_nothing_in_either_theme(device, tmp_path):
    tab, addresses = mid_campaign()
    page, found = device(init_script=stored(tab), reduced_motion="reduce"), {}
    page.evaluate(AXE)
    for name in every_scene(page, tab, addresses, tmp_path):
        found[name] = page.evaluate(RUN_AXE)
        # A theme changes nothing but colour.
        page.emulate_media(color_scheme="dark")
        found[name] += page.evaluate(RUN_AXE, ["color-contrast", "link-in-text-block"])
        page.emulate_media(color_scheme="light")
    assert not {name: violations for name, violations in found.items() if violations}


def test_nothing_scrolls_sideways_with_long_and_right_to_left_names(device, tmp_path):
    tab, addresses = mid_campaign(" عبد الرحمن " + "W" * 120)
    page, wide = device(init_script=stored(tab), reduced_motion="reduce"), []
    for name in every_scene(page, tab, addresses, tmp_path):
        # 640 x 400 is a laptop at 200% zoom.
        for width, height in ((640, 400), (1280, 800), (320, 640)):
            page.set_viewport_size({"width": width, "height": height})
            wide += [(name, width)] if page.evaluate(SIDEWAYS) else []
    assert not wide


class Typist(User):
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
    user = Typist(device(size=(1280, 800)))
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
    gm = User(device(size=(1280, 800), init_script=stored(tab), address=addresses["deryni"]))
    keyboard = gm.page.keyboard
    keyboard.press("a")
    gm.sees("For 10 characters")
    keyboard.press("s")
    gm.sees("Day 2, 09:00")
    gm.field("GM's notes on the campaign").press_sequentially("masks")
    gm.sees("Day 2, 09:00")
    gm.find("Party").focus()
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
