"""A mark, a wound and a roll answer with a brief movement, and the side panel follows the window."""

import pytest
from playwright.sync_api import expect

from secondwind.app.navigation import address_of
from tests.browser.scenes import storage_script
from tests.browser.user import User
from tests.support import Tab

# Asked as the page changes, because a brief movement may be over before the test can look.
WATCH = """() => {
  const seen = new WeakSet();
  window.moved = [];
  new MutationObserver(() => {
    for (const each of document.getAnimations()) {
      const name = each.animationName ?? each.transitionProperty;
      if (!seen.has(each) && name != "rise") moved.push(name);
      seen.add(each);
    }
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def party():
    tab = Tab()
    keys = [tab.example(name) for name in ("knight", "adept")]
    tab.create_campaign(game="deryni", name="The Fens")
    for key in keys:
        tab.seat(character=key)
    tab.play(key=keys[1], move="spend", cost=2)
    tab.play(key=keys[1], move="mark_wound", level="scratch")
    return tab, keys


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_play_moves_and_opening_a_screen_does_not(device, motion):
    tab, (knight, _) = party()
    user = User(device(init_script=storage_script(tab), reduced_motion=motion))
    user.page.evaluate(WATCH)

    def has_moved(*names):
        assert set(user.page.evaluate("moved.splice(0)")) == (set() if motion == "reduce" else set(names))

    user.follow("Lady Isaude")
    user.page.evaluate("(address) => { location.hash = address }", address_of(knight))
    user.has_marked(0)
    has_moved()
    user.tap("Stamina box 1")
    has_moved("scale", "opacity")
    user.tap("Wounds")
    has_moved()
    user.tap("Mark Scratch")
    has_moved("scale", "opacity")
    user.page.keyboard.press("Escape")
    for _ in range(2):
        user.tap("Sword", "−4")
        has_moved("land", "tumble")


def test_a_character_opens_beside_a_wide_table_until_escape(device):
    user = User(device(init_script=storage_script(party()[0])))
    user.follow("The Fens")
    expect(user.find("Sir Aldric", "link")).to_be_visible()
    user.page.set_viewport_size({"width": 1280, "height": 800})
    user.tap("Sir Aldric")
    panel = user.find("Sir Aldric", "complementary")
    user.tap("Stamina box 2", inside=panel)
    user.has_marked(2, inside=panel)
    expect(user.find("March")).to_be_in_viewport(ratio=1)
    user.tap("Recover", inside=panel)
    user.page.keyboard.press("Escape")
    expect(user.page.get_by_role("dialog")).to_have_count(0)
    expect(panel).to_be_visible()
    user.page.keyboard.press("Escape")
    expect(panel).to_have_count(0)
