"""Nothing hides behind a phone's keyboard or under its notch."""

import pytest
from playwright.sync_api import expect

from tests.browser import phones
from tests.browser.scenes import SCENES, mid_campaign, storage_script
from tests.browser.user import User

WIDTH, HEIGHT, ABOVE_KEYBOARD = 360, 740, 430

# iOS leaves the page its height, and slides a shorter view over it.
COVER = """([height, offsetTop]) => {
  for (const [name, value] of Object.entries({ height, offsetTop })) {
    Object.defineProperty(visualViewport, name, { value, configurable: true });
  }
  visualViewport.dispatchEvent(new Event("resize"));
}"""
UNDER_AN_EDGE = """({ top, right, left, bottom }) => {
  const scope = document.querySelector("dialog[open]") || document;
  return [...scope.querySelectorAll("a, button, input, select, textarea, h1, h2, p")].filter((each) => {
    // Tabs that have slid aside are cut off by their strip.
    const box = (each.closest(".tabs") || each).getBoundingClientRect();
    if (box.width <= 1 || !each.checkVisibility()) return false;
    const dock = each.closest(".dock");
    const pinned = dock && getComputedStyle(dock).position === "fixed";
    const beside = box.left < left || box.right > innerWidth - right;
    return beside || box.top < top || (pinned && box.bottom > innerHeight - bottom);
  }).map((each) => each.outerHTML.slice(0, 80));
}"""


def ios_keyboard(page):
    """Returns the top of what is left in view."""
    page.evaluate(COVER, [ABOVE_KEYBOARD, 120])
    return 120


def android_keyboard(page):
    assert "interactive-widget=resizes-content" in page.locator("meta[name=viewport]").get_attribute(
        "content"
    )
    page.set_viewport_size({"width": WIDTH, "height": ABOVE_KEYBOARD})
    return 0


def no_keyboard(page):
    page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
    page.evaluate("""() => {
        delete visualViewport.height;
        delete visualViewport.offsetTop;
        visualViewport.dispatchEvent(new Event("resize"));
    }""")
    expect(page.locator("html[data-keyboard]")).to_have_count(0)


def within(control, top):
    box = control.bounding_box()
    return top <= box["y"] and box["y"] + box["height"] <= top + ABOVE_KEYBOARD + 1


@pytest.mark.parametrize(
    ("model", "keyboard"),
    [(phones.IPHONE, ios_keyboard), (phones.ANDROID, android_keyboard)],
    ids=["iPhone", "Android"],
)
def test_dialogs_and_fields_stay_above_the_keyboard(device, model, keyboard):
    user = User(device(**model.options()))
    page, dialog = user.page, user.page.get_by_role("dialog")

    def type_in(field):
        field.focus()
        top = keyboard(page)
        expect(page.locator("html[data-keyboard]")).to_be_attached()
        return top

    user.tap("New character")
    top = type_in(user.field("Name"))
    assert within(dialog, top)
    assert within(user.field("Name"), top)
    no_keyboard(page)

    user.tap("Close", "Sir Aldric Thorne", "Another skill…")
    search = dialog.get_by_role("searchbox")
    top = type_in(search)
    before = dialog.bounding_box(), search.bounding_box()
    dialog.get_by_role("listitem").last.scroll_into_view_if_needed()
    assert (dialog.bounding_box(), search.bounding_box()) == before
    search.fill("falconr")
    expect(dialog.get_by_role("listitem")).to_have_count(1)
    assert (dialog.bounding_box(), search.bounding_box()) == before
    assert within(dialog, top)
    no_keyboard(page)

    user.tap("Close")
    user.home()
    user.tap("Teodric Vane")
    user.unfold("Gear and notes")
    type_in(user.field("Notes"))
    expect(page.get_by_role("button", name="End Turn")).to_be_hidden()
    no_keyboard(page)
    expect(page.get_by_role("button", name="End Turn")).to_be_in_viewport(ratio=1)


def test_nothing_sits_under_the_notch_or_the_home_bar(device):
    tab, addresses = mid_campaign()
    page, hidden = device(**phones.IPHONE.options(storage_script(tab))), {}
    session = page.context.new_cdp_session(page)
    for (width, height), insets in [
        ((852, 393), {"top": 0, "right": 59, "bottom": 21, "left": 59}),
        ((932, 430), {"top": 0, "right": 59, "bottom": 21, "left": 59}),
        ((393, 852), {"top": 59, "right": 0, "bottom": 34, "left": 0}),
    ]:
        page.set_viewport_size({"width": width, "height": height})
        session.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        for name in ("roster", "tracker", "skills", "link", "table", "timed", "vers-tracker"):
            SCENES[name].visit(page, addresses)
            hidden[name, width] = page.evaluate(UNDER_AN_EDGE, insets)
    assert not {scene: controls for scene, controls in hidden.items() if controls}
