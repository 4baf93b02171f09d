"""Tap times: real clicks, timed in the page from the event's dispatch to saved, redrawn and laid out."""

import re
from collections.abc import Callable
from itertools import cycle

from playwright.sync_api import Locator, Page

from tests.bench.seed import PARTY
from tests.browser.user import SPACE_OUT_EVENTS

# The app's listener is on the window's bubble phase, so these two run just before and just after it.
STOPWATCH = """(event) => {
  let started, revision, html;
  const head = () => localStorage.getItem("second-wind:head");
  const app = document.getElementById("app");
  addEventListener(event, () => {
    [revision, html] = [head(), app.innerHTML];
    started = performance.now();
  }, true);
  addEventListener(event, () => {
    document.body.getBoundingClientRect();
    const ms = performance.now() - started;
    window.lastTap = { ms, saved: head() !== revision, drawn: app.innerHTML !== html };
  });
}"""

# How long the page stays busy, and the longest that a tap would have had to wait meanwhile.
UNTIL_IDLE = """async () => {
  const began = performance.now();
  let [busyUntil, longest] = [began, 0];
  while (performance.now() - busyUntil < 300) {
    const asked = performance.now();
    await scheduler.postTask(() => {}, { priority: "user-blocking", delay: 1 });
    const waited = performance.now() - asked - 1;
    longest = Math.max(longest, waited);
    if (waited > 5) busyUntil = performance.now();
  }
  return [busyUntil - began, longest];
}"""

NEXT_FRAME = "() => new Promise((resolve) => requestAnimationFrame(() => resolve(window.lastTap)))"

Tap = Callable[[], float]


def _timed(page: Page, control: Locator) -> float:
    page.bring_to_front()  # A tab at the back gets one frame a second.
    box = control.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tap = page.evaluate(NEXT_FRAME)
    assert tap["saved"], f"{control} saved nothing"
    assert tap["drawn"], f"{control} left the page as it was"
    return tap["ms"]


def _in_turn(page: Page, *names: str, event: str = "click") -> Tap:
    page.evaluate(STOPWATCH, event)
    page.evaluate(SPACE_OUT_EVENTS)
    scope = page.get_by_role("dialog") if event == "submit" else page
    controls = cycle(scope.get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b")) for name in names)
    return lambda: _timed(page, next(controls))


def tracker(page: Page) -> Tap:
    return _in_turn(page, "Spend 1 Stamina", "Power point 3", "Sleep")


def marks(page: Page) -> Tap:
    """A tracker's taps that take no game time, which at a live table is the GM's."""
    return _in_turn(page, "Spend 1 Stamina", "Stamina box 1")


def builder(page: Page, attribute: str = "Rank") -> Tap:
    return _in_turn(page, f"Raise {attribute}", f"Lower {attribute}")


def group(page: Page) -> Tap:
    """The whole party spends a point, from the dialog, and then sleeps."""
    tap, spending = _in_turn(page, "Effort 1", "Sleep"), cycle([True, False])

    def open_and_tap() -> float:
        if next(spending):
            page.get_by_role("button", name="Spend…", exact=True).first.click()
        return tap()

    return open_and_tap


def attack(page: Page) -> Tap:
    """Each who stands attacks in turn, from the dialog, with the app's dice. Wounds and tests pile up."""
    tap = _in_turn(page, "Roll", event="submit")

    def open_and_tap() -> float:
        page.bring_to_front()
        if not page.get_by_role("button", name=re.compile("^Attack…"), include_hidden=True).count():
            page.keyboard.press("r")
        page.keyboard.press("b")
        return tap()

    return open_and_tap


def vers_attack(page: Page) -> Tap:
    """Each attacks in turn, from the dialog, with the app's dice. Then the Turn ends. Conditions pile up."""
    tap, rows = _in_turn(page, "Roll", event="submit"), cycle(range(PARTY))

    def open_and_tap() -> float:
        page.bring_to_front()
        if not (row := next(rows)):
            page.keyboard.press("e")
        buttons = page.get_by_role("button", name="Attack", exact=True)
        buttons.nth(row % buttons.count()).click()
        return tap()

    return open_and_tap


def interleaved(taps: dict[str, Tap], count: int) -> dict[str, list[float]]:
    """No tap is left out as a warm-up: a user's first taps count too."""
    rounds = [[tap() for tap in taps.values()] for _ in range(count)]
    return dict(zip(taps, map(list, zip(*rounds, strict=True)), strict=True))


def throttle(page: Page, rate: int) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
