"""The saved page as the shell writes it, opened from file:// with the network off."""

import re

from playwright.sync_api import expect

from secondwind.files import json_text
from tests.browser.harness import download
from tests.browser.tracker_steps import (
    expect_marked,
    import_file,
    mark,
    open_example,
    open_from_roster,
    save_page,
)


def nonce(path):
    return re.search("'nonce-(\\w+)'", path.read_text("utf-8"))[1]


def test_a_copy_of_a_copy_runs_knows_its_site_has_its_own_nonce_and_can_be_imported(device, tmp_path):
    first = save_page(device(), tmp_path / "first", with_data=False)
    page = device(first)
    open_example(page)
    mark(page)
    second = save_page(page, tmp_path / "second", with_data=True)

    page = device(second)
    open_from_roster(page)
    expect_marked(page, 1)
    assert page.evaluate("secondWind.siteUrl") == device.site_url
    assert nonce(first) != nonce(second)

    # A full browser's data takes a page past the limit for other files.
    second.write_bytes(second.read_bytes().ljust(json_text.MOST_BYTES + 1000))
    elsewhere = device()
    import_file(elsewhere, second)
    expect_marked(elsewhere, 1)


def test_embedded_data_stays_text(device, tmp_path):
    data = '</script><script>ran = true</script><!-- @@NONCE@@ @@PARTS@@ $& $1 \u2028 \0 "⚔"'
    site = device()
    with site.expect_download() as started:
        site.evaluate("(data) => secondWind.savePage(data)", data)
    started.value.save_as(tmp_path / "copy.html")
    assert device(tmp_path / "copy.html").evaluate("secondWind.embedded") == data


def test_a_saved_page_that_was_saved_again_from_the_browsers_menu_still_runs(device, tmp_path):
    page = device("saved")
    open_example(page)
    (tmp_path / "copy.html").write_text(page.content(), "utf-8")
    copy = device(tmp_path / "copy.html")
    open_example(copy)
    mark(copy)
    expect_marked(copy, 1)


def test_a_page_that_was_cut_short_says_so_and_gives_up_its_data(device, tmp_path):
    site = device()
    open_example(site)
    mark(site)
    copy = save_page(site, tmp_path, with_data=True)
    copy.write_bytes(copy.read_bytes()[:3_000_000])

    page = device(copy, wait=False)
    expect(page.get_by_role("alert")).to_contain_text("This file is damaged or was cut short")
    expect(page.get_by_role("link", name="Open Second Wind")).to_have_attribute("href", device.site_url)
    backup = download(page, page.get_by_role("button", name="Download the data saved in this page"), tmp_path)

    elsewhere = device()
    import_file(elsewhere, backup)
    expect_marked(elsewhere, 1)
