"""What a group spend writes to localStorage, and what the idle work after it adds."""

from statistics import mean, median

from playwright.sync_api import Page

from tests.bench import taps
from tests.bench.visits import LAPTOP

SPENDS = 20
IN_THE_TAP, LONGEST_WAIT = (
    "characters written by a group spend, median",
    "the longest wait behind idle work, ms",
)
COUNT = """() => {
  const setItem = Storage.prototype.setItem;
  window.written = 0;
  Storage.prototype.setItem = function (key, text) {
    // The picture of the last screen is written a second after any change, and is no part of saving.
    if (this === localStorage && key !== "second-wind:screen") written += key.length + text.length;
    setItem.call(this, key, text);
  };
  let before;
  addEventListener("click", () => (before = written), true);
  addEventListener("click", () => (window.inTheTap = written - before));
  // Past the frame that the tap asks for, and just before the idle work begins.
  const painted = () => new Promise((done) => setTimeout(done, 45));
  addEventListener("click", () => (window.idle = painted().then(untilIdle)));
}"""


def of_a_group_spend(page: Page) -> dict[str, float]:
    page.set_viewport_size(LAPTOP)
    page.evaluate(f"() => void (window.untilIdle = {taps.UNTIL_IDLE})")
    page.evaluate(COUNT)
    tap, in_the_tap, in_all, waits = taps.group(page), [], [], []
    for _ in range(2 * SPENDS):
        before = page.evaluate("written")
        tap()
        waits.append(page.evaluate("idle")[1])
        in_the_tap.append(page.evaluate("inTheTap"))
        in_all.append(page.evaluate("written") - before)
    return {
        IN_THE_TAP: median(in_the_tap[::2]),
        "the same, at most": max(in_the_tap[::2]),
        "with the idle work after it, mean of spends and sleeps": mean(in_all),
        LONGEST_WAIT: max(waits),
    }
