"""Taps on the screen that is painted before Python is ready."""

from playwright.sync_api import expect

from tests.browser.harness import ROOT, hold_python_back, marks, new_tab, wait_ready
from tests.browser.tracker_steps import EXAMPLE, expect_marked, mark, open_example
from tests.browser.user import starting

# A tap that the browser hands over only after the start, as it does while Python holds up the page.
MADE_LONG_AGO = 'Object.defineProperty(Event.prototype, "timeStamp", { get: () => 1, configurable: true })'


def button(page, name):
    return page.get_by_role("button", name=starting(name))


def waking(host, page):
    hold_python_back(host, page)
    page.reload()
    expect(page.get_by_text("Waking up")).to_be_visible()


def wake(host, page):
    assert "app-ready" not in marks(page)
    host.resume.set()
    wait_ready(page)


def test_a_newcomer_sees_the_first_screen_and_an_impatient_tap_counts_once(device, host):
    host.stalled = (".wasm",)
    page = device(host, first_visit=True, wait=False)
    page.wait_for_function("() => performance.getEntriesByName('sheet-visible').length")
    painted = page.get_by_role("main").inner_text()
    for _ in range(2):
        button(page, "New character").click()
    expect(page.get_by_role("status")).to_contain_text("Your tap will count.")

    wake(host, page)
    expect(page.get_by_role("dialog", name="New character")).to_be_visible()
    page.keyboard.press("Escape")
    assert page.get_by_role("main").inner_text() == painted


def test_taps_are_made_once_and_in_order_and_one_for_a_screen_that_has_gone_is_reported(device, host):
    page = device(host)
    open_example(page)
    waking(host, page)
    mark(page)
    button(page, "Sleep").click()
    button(page, "Sleep").click()
    mark(page)
    mark(page)
    expect(page.get_by_role("status")).to_contain_text("Your 4 taps will count.")
    expect(button(page, "Sleep")).to_have_css("outline-style", "dashed")
    page.get_by_text("Gear and notes").click()
    page.get_by_label("Notes").click()
    page.keyboard.type("too soon")
    expect(page.get_by_label("Notes")).to_have_value("")

    wake(host, page)
    expect_marked(page, 2)
    expect(button(page, "Day 1, 16:00")).to_be_visible()
    expect(page.get_by_label("Notes")).to_be_focused()
    expect(button(page, "Sleep")).not_to_have_css("outline-style", "dashed")

    waking(host, page)
    page.get_by_role("link", name="Sheet").click()
    button(page, "Sleep").click()
    page.get_by_role("link", name="Play").click()
    wake(host, page)
    expect(page.get_by_role("contentinfo")).to_contain_text("Not done: “Sleep 8h”.")
    expect_marked(page, 2)

    page.evaluate(MADE_LONG_AGO)
    for _ in range(2):
        button(page, "Sleep").click()
    expect(button(page, "Day 2, 00:00")).to_be_visible()


def test_a_tap_on_a_screen_that_another_tab_has_outdated_is_not_made(device, host):
    page = device(host)
    open_example(page)
    other = new_tab(page, "#" + page.url.partition("#")[2])
    waking(host, page)
    mark(other)
    page.bring_to_front()
    button(page, "Sleep").click()

    wake(host, page)
    expect(page.get_by_role("contentinfo")).to_contain_text("Not done: “Sleep 8h”. The screen changed")
    expect_marked(page, 1)


def test_a_file_that_is_chosen_meanwhile_is_imported(device, host):
    host.stalled = (".wasm",)
    page = device(host, wait=False)
    page.get_by_label("Import").set_input_files(ROOT / "assets/examples/knight.json")
    wake(host, page)
    expect(page.get_by_role("heading", level=1)).to_have_text(EXAMPLE)


def test_a_start_that_fails_says_that_the_taps_were_not_made(device, host):
    host.stalled = host.cut_off = (".wasm",)
    page = device(host, wait=False, expect_errors=["ERR_CONTENT_LENGTH_MISMATCH"])
    button(page, EXAMPLE).click()
    host.resume.set()
    expect(page.get_by_text("Nothing that you tapped meanwhile was done.")).to_be_visible()
