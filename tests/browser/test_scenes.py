"""What must hold on every screen and dialog: axe finds nothing, a double tap is one tap, and all fits."""

from copy import deepcopy
from itertools import chain
from pathlib import Path

from playwright.sync_api import expect

from secondwind import ui
from secondwind.files import links
from tests.browser.harness import ROOT, new_tab, run_python
from tests.browser.scenes import SCENES, mid_campaign, storage_script
from tests.browser.user import User
from tests.support import Tab, example

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
HERE = Path(__file__).parent
DOUBLE_TAP = (HERE / "double_tap.js").read_text("utf-8")
STAGE = (HERE / "stage.py").read_text("utf-8")
SMALL_PHONE = 320, 740
RUN_AXE = """async (only) => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const options = { runOnly: only || tags, resultTypes: ["violations"], preload: false, selectors: false };
    // A control that has scrolled partly under a dialog's sticky buttons would count as too small.
    const sticky = document.querySelectorAll("dialog[open] .go");
    for (const each of sticky) each.style.position = "static";
    const { violations } = await axe.run(options);
    for (const each of sticky) each.removeAttribute("style");
    return violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 150)}`);
}"""
SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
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


def listed_scenes(page, addresses):
    """Goes to each in turn, and yields its name."""
    for name, scene in SCENES.items():
        scene.visit(page, addresses)
        yield name


def other_scenes(page, tab, addresses, folder):
    """The same for those that only a file, a link, another tab or a full storage leads to."""
    page.goto(links.link(example("spy"), page.url.partition("#")[0]).url)
    expect(page.get_by_text("This is a preview")).to_be_visible()
    yield "link preview"
    (folder / "backup.json").write_text(Tab(deepcopy(tab.shared)).backup(), "utf-8")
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


def axe_violations(page):
    found = page.evaluate(RUN_AXE)
    # A theme changes nothing but colour.
    page.emulate_media(color_scheme="dark")
    found += page.evaluate(RUN_AXE, ["color-contrast", "link-in-text-block"])
    page.emulate_media(color_scheme="light")
    return found


def test_every_dialog_has_a_scene():
    dialogs = {
        path.stem
        for path in Path(ui.__file__).parent.rglob("*.html")
        if path.parent.name == "dialogs" or 'extends "dialog.html"' in path.read_text("utf-8")
    }
    assert dialogs - {name.removeprefix("vers-").removeprefix("fudge-") for name in SCENES} == {
        "gone",
        "for-good",
    }


def widths_that_scroll_sideways(page):
    found = []
    # 640 x 400 is a laptop at 200% zoom.
    for width, height in ((640, 400), (1280, 800), (320, 640), SMALL_PHONE):
        page.set_viewport_size({"width": width, "height": height})
        found += [width] if page.evaluate(SCROLLS_SIDEWAYS) else []
    return found


def test_with_long_names_all_fits_axe_finds_nothing_and_a_double_tap_is_one_tap(device, tmp_path):
    """One walk serves all three, as getting to a scene costs half as much as a check."""
    tab, addresses = mid_campaign(" عبد الرحمن " + "W" * 120)
    page, too_wide, violations, taps = device(size=SMALL_PHONE, init_script=storage_script(tab)), {}, {}, {}
    page.evaluate(AXE)
    run_python(page, STAGE)
    for name in chain(listed_scenes(page, addresses), other_scenes(page, tab, addresses, tmp_path)):
        too_wide[name], violations[name] = widths_that_scroll_sideways(page), axe_violations(page)
        if name in SCENES:
            taps[name] = page.evaluate(DOUBLE_TAP)

    assert not {name: widths for name, widths in too_wide.items() if widths}
    assert not {name: found for name, found in violations.items() if found}
    assert not {name: result["faults"] for name, result in taps.items() if result["faults"]}
    assert all(result["seen"] for result in taps.values())
    assert sum(result["tapped"] for result in taps.values()) > 3 * len(SCENES)
    assert taps["attributes"]["repeated"]


def test_without_the_guard_a_double_tap_is_found_out(device):
    tab, addresses = mid_campaign()
    page = device(init_script=storage_script(tab))
    run_python(page, STAGE)
    run_python(page, "page.guard.taps.is_echo = lambda press: False")
    SCENES["manage"].visit(page, addresses)
    assert page.evaluate(DOUBLE_TAP)["faults"]
