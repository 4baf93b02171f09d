"""The shell's own screens: loading, the last screen, and each way in which the app cannot start."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.harness import (
    ROOT,
    SLOW_MS,
    download,
    hold_python_back,
    marks,
    reload,
    reload_by,
    wait_ready,
)
from tests.browser.tracker_steps import expect_marked, import_file, mark, open_example

FILL_STORAGE = """() => {
    for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage.setItem("filler" + n++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


def heading(page, name):
    return page.get_by_role("heading", name=name)


def button(page, name):
    return page.get_by_role("button", name=name)


def layout(page):
    """Every word and box but the footer's, whose notice of the last action does not outlive a reload."""
    each = """(all) => all.filter((each) => each.checkVisibility())
        .map((each) => [each.innerText, each.getBoundingClientRect().toJSON()])"""
    return page.locator("#app > :not(footer), #app > :not(footer) *").evaluate_all(each)


def test_the_unbuilt_page_says_how_to_build_it(device):
    page = device(ROOT / "index.html", wait=False)
    expect(heading(page, "This page has not been built yet")).to_be_visible()
    expect(page.get_by_text("make run")).to_be_visible()
    expect(page.get_by_role("link")).to_have_attribute("href", "dist/second-wind.html")


def test_the_site_saved_from_the_browsers_menu_points_to_the_copy_that_works(device, tmp_path):
    site = device()
    whole, archive = tmp_path / "whole.html", tmp_path / "archive.mhtml"
    whole.write_text(site.content(), "utf-8")
    archive.write_bytes(site.context.new_cdp_session(site).send("Page.captureSnapshot")["data"].encode())

    # Neither copy has the site's other files, and a browser runs no script in an archive.
    missing = ["ERR_FILE_NOT_FOUND", "ERR_FAILED", "from origin 'null'", "Content Security Policy"]
    for copy in (whole, archive):
        page = device(copy, wait=False, expect_errors=[*missing, "^request: (cid:|" + device.site_url + ")"])
        expect(heading(page, "This copy cannot run")).to_be_visible()
        expect(page.get_by_role("link")).to_have_attribute("href", device.site_url)
        expect(page.get_by_role("button")).to_have_count(0)


def test_without_javascript_the_page_says_so(device):
    page = device(wait=False, java_script_enabled=False)
    expect(page.get_by_text("JavaScript is switched off")).to_be_visible()


@pytest.mark.parametrize("build", ["site", "saved"])
def test_an_unsupported_browser_is_told_what_it_lacks(device, build):
    old_browser = "delete window.WebAssembly; delete window.DecompressionStream"
    page = device(build, init_script=old_browser, wait=False)
    expect(heading(page, "This browser cannot run the app")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("It lacks WebAssembly and compression streams.")
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_first_visit_shows_its_progress_and_offers_help_if_it_stalls(device, host):
    host.stalled = (".wasm",)
    page = device(host, first_visit=True, wait=False, fake_clock=True)
    expect(page.get_by_role("status")).to_contain_text("Fetching the app")
    assert 0 < page.get_by_role("progressbar", name="Loading").evaluate("(bar) => bar.value") < 1
    expect(page.get_by_text("taking longer than usual")).to_be_hidden()
    page.clock.fast_forward("01:00")
    expect(page.get_by_text("taking longer than usual")).to_be_visible()

    host.resume.set()
    wait_ready(page)
    expect(page.get_by_role("progressbar", name="Loading")).to_be_hidden()


def test_the_last_screen_is_there_before_python_and_comes_alive_without_a_jump(device, host):
    page = device(host)
    open_example(page)
    mark(page)
    hold_python_back(host, page)
    page.reload()

    expect(page.get_by_text("Waking up")).to_be_visible()
    page.wait_for_function("() => performance.getEntriesByName('sheet-visible').length")
    assert "app-ready" not in marks(page)
    page.evaluate("document.fonts.ready")
    before = layout(page)
    assert "4 of 5 left" in page.locator("main#main").inner_text()

    host.resume.set()
    wait_ready(page)
    expect(page.get_by_text("Waking up")).to_be_hidden()
    assert layout(page) == before
    mark(page)
    expect_marked(page, 2)


def test_the_last_screen_is_not_shown_for_another_address(device, host):
    page = device(host)
    open_example(page)
    page.goto("about:blank")
    hold_python_back(host, page)
    page.goto(host.url + "#/")
    expect(page.get_by_role("progressbar", name="Loading")).to_be_visible()
    expect(page.locator("#app")).to_be_empty()


def test_the_last_screen_gives_its_room_to_the_users_data(device):
    page = device(fake_clock=True)
    open_example(page)
    page.clock.fast_forward("00:05")
    room = page.evaluate("localStorage['second-wind:screen'].length")
    page.evaluate(FILL_STORAGE)

    page.get_by_text("Gear and notes").click()
    page.get_by_label("Notes").fill("n" * (room // 2))
    page.clock.fast_forward("00:05")
    expect(page.get_by_text("Not saved")).to_have_count(0)
    expect(reload(page).get_by_label("Notes")).to_have_value("n" * (room // 2))

    page.get_by_text("Gear and notes").click()
    page.get_by_label("Notes").fill("n" * 19_000)
    page.get_by_label("Gear").fill("g" * 19_000)
    expect(page.get_by_text("Not saved").first).to_be_visible()
    page.evaluate("localStorage.removeItem('filler0')")
    page.clock.fast_forward("00:05")
    assert page.evaluate("localStorage.getItem('second-wind:screen')") is None


def test_a_download_that_is_cut_off_is_explained_and_can_be_tried_again(device, host):
    host.cut_off = (".wasm",)
    page = device(host, first_visit=True, wait=False, expect_errors=["ERR_CONTENT_LENGTH_MISMATCH"])
    expect(page.get_by_role("alert")).to_contain_text("Part of the app did not arrive")
    expect(button(page, "Download my data")).to_be_hidden()

    host.cut_off = ()
    reload_by(page, button(page, "Try again"))


def test_when_python_fails_the_data_can_be_downloaded_and_imported_elsewhere(device, host, tmp_path):
    page = device(host, expect_errors=["ZeroDivisionError"])
    open_example(page)
    mark(page)
    page.evaluate("localStorage['second-wind:some-later-kind:1'] = 'kept'")

    host.folder = shutil.copytree(host.folder, tmp_path / "site")
    index = host.folder / "index.html"
    index.write_text(index.read_text("utf-8").replace("\nstart()\n", "\n1 / 0\n"), "utf-8")
    page.reload()
    expect(heading(page, "The app could not start")).to_be_visible(timeout=SLOW_MS)
    expect(page.get_by_text("ZeroDivisionError")).to_be_hidden()
    page.get_by_text("Details for a bug report").click()
    expect(page.get_by_text("ZeroDivisionError")).to_be_visible()
    rescued = download(page, button(page, "Download my data"), tmp_path)
    records = json.loads(rescued.read_bytes())["records"]
    assert records["some-later-kind:1"] == "kept"
    assert "screen" not in records

    elsewhere = device()
    import_file(elsewhere, rescued)
    expect_marked(elsewhere, 1)
