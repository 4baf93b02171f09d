"""How much room the tracker and the GM's table take, and that nothing on them is cut off or overlaps."""

import pytest
from playwright.sync_api import expect

from secondwind.app.navigation import address_of
from tests.browser.scenes import mid_campaign, storage_script
from tests.browser.user import User
from tests.chronicled import ADEPT, PAGE, at_the_table

PHONE, LAPTOP = (360, 740), (1280, 800)
# The text of any name, condition or penalty that its own box, or one around it, cuts short.
CUT_OFF = """() => [...document.querySelectorAll("h1, .party :is(bdi, .status, h2), .feed h2")]
  .filter((each) => each.checkVisibility() && !each.closest(".visually-hidden"))
  .filter((each) => {
    const range = new Range();
    range.selectNodeContents(each);
    const text = range.getBoundingClientRect();
    for (let node = each; node != document.body; node = node.parentElement)
      if (text.right > node.getBoundingClientRect().right + 1 && getComputedStyle(node).overflow != "visible")
        return true;
    return text.right > innerWidth;
  }).map((each) => each.textContent)"""
# Pairs of controls or lines of text, in the bar and the list, that lie on each other.
OVERLAPS = """() => {
  const boxes = [];
  for (const root of document.querySelectorAll(".bar, .party")) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode, range = new Range();
      if (!node.data.trim() || node.parentElement.closest(".visually-hidden, svg, h1")) continue;
      if (!node.parentElement.checkVisibility()) continue;
      range.selectNodeContents(node);
      const shortened = getComputedStyle(node.parentElement).textOverflow == "ellipsis";
      const edge = shortened ? node.parentElement.getBoundingClientRect().right : Infinity;
      // A font's box is taller than its letters, so only the middle of a line counts.
      for (const { left, right, top, height } of range.getClientRects())
        boxes.push([node, {
          left, right: Math.min(right, edge), top: top + 0.4 * height, bottom: top + 0.6 * height,
        }]);
    }
    for (const each of root.querySelectorAll("button, summary, h1"))
      if (each.checkVisibility()) boxes.push([each, each.getBoundingClientRect()]);
  }
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const name = (node) => node.ariaLabel || node.textContent.trim();
  return boxes.flatMap(([one, a], at) => boxes.slice(at + 1)
    .filter(([other, b]) => !one.contains(other) && !other.contains(one) && meet(a, b))
    .map(([other]) => `${name(one)} / ${name(other)}`));
}"""


def test_a_full_derynis_tracker_is_two_screens_at_most_with_the_next_action_on_the_first(device):
    user = User(device(size=PHONE))
    user.tap("Lady Isaude Verrin", "Use Truth-Reading", "Pin to tracker", "Close")
    moments = (
        (("Stamina box 3",), "Spend 1 Stamina"),
        (("Start a fight", "Spend 1 Power", "Defend"), "Attack"),
        (("Wounds", "Mark Hurt"), "Roll the Death Test"),
    )
    for taps, action in moments:
        user.tap(*taps)
        user.page.evaluate("scrollTo(0, 0)")
        assert user.page.evaluate("document.documentElement.scrollHeight") <= 2 * PHONE[1]
        for name in ("Weary", "Stamina box 4", "Power point 10", action):
            box = user.find(name).bounding_box()
            assert box["y"] + box["height"] <= user.news.bounding_box()["y"], name


@pytest.mark.parametrize("suffix", ["", " of the Western Marches"])
def test_nothing_at_the_table_is_cut_off_or_overlaps(device, suffix):
    tab, addresses = mid_campaign(suffix)
    page, faults = device(size=LAPTOP, init_script=storage_script(tab)), []
    for table in ("deryni", "fight", "conflict", "vers"):
        page.evaluate("(address) => location.hash = address", addresses[table] + "/table")
        expect(page.get_by_role("heading", level=1)).to_have_text(tab.view_of(addresses[table]).title)
        for width in (320, 360, 540, 768, 896, 1024, 1920, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            faults += [(table, width, each) for each in page.evaluate(OVERLAPS)]
        faults += [(table, "cut off", each) for each in page.evaluate(CUT_OFF)]
    assert not faults

    page.evaluate(
        """() => {
        const [first, second] = document.querySelectorAll(".who .name");
        Object.assign(first.style, { width: "2rem", overflow: "hidden", whiteSpace: "nowrap" });
        second.style.translate = "8rem";
    }"""
    )
    assert page.evaluate(CUT_OFF)
    assert page.evaluate(OVERLAPS)


def test_with_thirty_fighters_the_one_whose_go_it_is_stays_in_view(device):
    tab = at_the_table([ADEPT, PAGE])
    for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZÅØ":
        tab.add_npc(name=f"Raider {letter}")
    tab.play(move="start_combat", who=[each.id for each in tab.app.library.seated(tab.here)])
    gm = User(
        device(size=LAPTOP, init_script=storage_script(tab), address=address_of(tab.app.navigation.key))
    )
    for scroll in (5000, 600, 0):
        gm.page.evaluate("(y) => scrollTo(0, y)", scroll)
        gm.page.keyboard.press("o")
        up = gm.page.locator("li[aria-current]").get_attribute("aria-label")
        expect(gm.page.get_by_role("heading", name=f"Round 1: {up}")).to_be_in_viewport(ratio=1)
        expect(gm.find("Attack…")).to_be_in_viewport(ratio=1)
