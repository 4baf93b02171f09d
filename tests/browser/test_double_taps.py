"""A double tap does what one tap does, and a held key what one press does. See also test_scenes.py."""

import time

from playwright.sync_api import expect

from tests.browser.scenes import Scene, mid_campaign, storage_script
from tests.browser.user import User

MINUTE = 60_000
COUNT_UNDO_STEPS = "Object.keys(localStorage).filter((key) => key.includes(':undo:')).length"


class HastyUser(User):
    """Real touches and keys, at the times that the test states, however busy the machine is."""

    def __init__(self, device, **options):
        tab, self.addresses = mid_campaign()
        super().__init__(device(init_script=storage_script(tab), has_touch=True, **options))
        self.clock = 1e12

    def after(self, milliseconds):
        self.clock += milliseconds
        self.page.evaluate(
            "(time) => void Object.defineProperty(Event.prototype, 'timeStamp', { get: () => time })",
            self.clock,
        )

    def visit(self, address, *taps):
        self.after(MINUTE)
        Scene(address, taps).visit(self.page, self.addresses)

    def middle(self, control):
        control.evaluate("(control) => control.scrollIntoView({ block: 'center' })")
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def multi_tap(self, control, times=2):
        return self.multi_tap_at(
            *self.middle(self.find(control) if isinstance(control, str) else control), times
        )

    def multi_tap_at(self, x, y, times=2):
        """Returns how many Undo steps that made. The thumb wanders a little."""
        before = self.page.evaluate(COUNT_UNDO_STEPS)
        for number in range(times):
            self.after(120 if number else MINUTE)
            self.page.touchscreen.tap(x + 4 * (number % 2), y - 3 * (number % 2))
        return self.page.evaluate(COUNT_UNDO_STEPS) - before

    def press(self, key, times=2, *, hold=False):
        before = self.page.evaluate(COUNT_UNDO_STEPS)
        for number in range(times):
            self.after(MINUTE if hold or not number else 120)
            (self.page.keyboard.down if hold else self.page.keyboard.press)(key)
        if hold:
            self.page.keyboard.up(key)
        return self.page.evaluate(COUNT_UNDO_STEPS) - before


def test_a_second_touch_does_nothing_whatever_has_come_under_it(device):
    user = HastyUser(device)
    dialog = user.page.get_by_role("dialog")

    # The first step of a visit brings up the dock, with Undo at the foot of the screen.
    user.visit("{knight}/play")
    user.unfold("Luck")
    user.after(MINUTE)
    x, y = user.middle(user.find("Raise Fudge Points"))
    foot = user.page.viewport_size["height"] - 26
    user.page.evaluate("(down) => scrollBy(0, down)", y - foot)
    assert user.multi_tap_at(x, foot) == 1
    assert "Undo" in user.page.evaluate("(spot) => document.elementFromPoint(...spot).textContent", [x, foot])

    user.visit("{adept}/play", "Rest…")
    assert user.multi_tap("1 hour") == 1
    user.sees("Day 2, 02:00")
    assert user.multi_tap("Sleep", times=3) == 1
    user.sees("Day 2, 10:00")
    assert user.multi_tap("Undo") == -2

    user.visit("#/", "More for Brother")
    assert user.multi_tap("Done") == 0
    expect(dialog).to_be_hidden()

    user.visit("{deryni}/table", "New NPC")
    assert user.multi_tap("Add the NPC") == 1

    user.visit("{spy}/build/gifts")
    assert user.multi_tap("Remove Light Sleeper") == 1
    expect(user.find("Remove Patron")).to_be_visible()
    user.visit("{spy}/build/skills")
    assert user.multi_tap("Remove Covert") == 1
    expect(user.find("Remove Religious")).to_be_visible()

    user.visit("{fighter}/play")
    assert user.multi_tap("Shield Wall") == 1
    expect(user.find("Release Shield Wall")).to_be_visible()
    user.visit("{fighter}/play", "Complex 3 Fatigue", "Simple 1 Fatigue")
    assert user.multi_tap("The GM allows it") == 1

    user.visit("{mage}/play")
    assert user.multi_tap("Complex 3 Energy") == 0
    expect(dialog).to_be_visible()

    user.visit("#/import")
    choosers = []
    user.page.on("filechooser", choosers.append)
    with user.page.expect_file_chooser():
        user.multi_tap(user.page.locator("label", has=user.page.locator("input[type=file]")).first)
    user.visit("{knight}/play")
    assert len(choosers) == 1

    user.after(MINUTE)
    user.unfold("Luck, modifiers and weapons")
    assert user.multi_tap("Raise Fudge Points", times=5) == 5
    assert user.multi_tap("Spend 1 Stamina", times=2) == 2

    user.visit("{mage}/build/abilities")
    assert user.multi_tap(user.page.get_by_text("Lasts until released").first) == 1


def test_doubled_and_held_keys(device):
    user = HastyUser(device, size=(1280, 800))
    keyboard = user.page.keyboard

    user.visit("{vers}/table")
    assert user.press("e", times=5, hold=True) == 1
    assert user.press("e") == 1
    for key in ("Enter", "Space"):
        user.find("End Turn").focus()
        assert user.press(key) == 1
        assert user.press(key, times=4, hold=True) == 1
    keyboard.down("Control")
    assert user.press("z", times=4, hold=True) == -1
    assert user.press("z", times=3) == -3
    keyboard.up("Control")

    user.press("n", times=4, hold=True)
    expect(user.field("Name, or a whole line")).to_have_value("")
    user.press("a", times=3, hold=True)
    user.press("n")
    expect(user.field("Name, or a whole line")).to_have_value("aaann")
    assert user.press("Enter") == 1
    expect(user.page.get_by_role("dialog")).to_be_hidden()

    user.visit("{knight}/play")
    user.find("Raise Fudge Points").focus()
    assert user.press("Enter", times=3) == 3


def test_a_mouse_by_the_browsers_own_clock(device):
    tab, addresses = mid_campaign()
    user = User(
        device(
            size=(1280, 800),
            init_script=storage_script(tab),
            address=addresses["knight"],
            real_event_times=True,
        )
    )
    devtools, start = user.page.context.new_cdp_session(user.page), time.time()

    def click(control, seconds, count=1):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            devtools.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": start + seconds, **spot})

    for seconds in (0, 0.12):
        click(user.find("Sleep"), seconds)
    assert user.page.evaluate(COUNT_UNDO_STEPS) == 1
    click(user.find("Spend 1 Stamina"), 0.2)
    click(user.find("Sleep"), 0.3)
    click(user.find("Sleep"), 600)
    assert user.page.evaluate(COUNT_UNDO_STEPS) == 4

    user.type("Notes", "Horse")
    click(user.field("Notes"), 700)
    click(user.field("Notes"), 700.1, count=2)
    user.page.keyboard.type("Mule")
    expect(user.field("Notes")).to_have_value("Mule")
