"""The service worker: opening with no network, updates and repair. The site is under a sub-path."""

import re
import shutil
from unittest import mock

import pytest
from playwright.sync_api import expect

from secondwind.site import runtime
from secondwind.site.build import build
from tests.browser.harness import ROOT, SLOW_MS, marks, new_tab, reload, reload_by, wait_offline_copy
from tests.browser.tracker_steps import (
    expect_marked,
    go_home,
    mark,
    open_example,
    open_from_roster,
    save_page,
)
from tests.browser.user import User

NEXT_RELEASE = "99.0.0"

# What the shell does when the user comes back to the tab, which a headless browser never leaves.
COME_BACK = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  const found = new Promise((resolve) => registration.addEventListener("updatefound", resolve));
  document.dispatchEvent(new Event("visibilitychange"));
  await found;
  const worker = registration.installing;
  await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  return worker.state;
}"""
# A tab that sleeps in the background may miss what others do, and still show its old screen when touched.
CAN_SLEEP = 'addEventListener("storage", (event) => window.asleep && event.stopImmediatePropagation());'
CACHED = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return (await cache.keys()).map((request) => request.url).sort();
}"""


@pytest.fixture(scope="module")
def next_build(tmp_path_factory):
    """A real build of a copy of this checkout, with another version number and one more module."""
    tmp_path = tmp_path_factory.mktemp("next")
    root = tmp_path / "checkout"
    for name in ("assets", "py"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("node_modules", "docs", "LICENSE", "index.html", "pyscript.toml", "package-lock.json"):
        (root / name).symlink_to(ROOT / name)
    # With what the last build kept, none of which may hide the changes.
    shutil.copytree(ROOT / "build", root / "build", ignore=shutil.ignore_patterns("screenshots"))
    (root / "py/secondwind/__init__.py").write_text(f'__version__ = "{NEXT_RELEASE}"')
    (root / "py/secondwind/added.py").touch()
    with mock.patch.multiple(runtime, GZIP_LEVEL=1, ZSTANDARD_LEVEL=1):
        build(root, tmp_path / "dist")
    return tmp_path / "dist/site"


@pytest.fixture
def page(device, host):
    """After one visit, in which an example had one box marked."""
    page = device(host, first_visit=True)
    open_example(page)
    mark(page)
    wait_offline_copy(page)
    return page


def go_offline(host, page):
    host.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def cache_names(page):
    return page.evaluate("caches.keys()")


def shown_version(page):
    """Looks it up from the tracker, and goes back there."""
    go_home(page)
    page.get_by_role("link", name="About").click()
    version = page.get_by_text(re.compile(r"^Version \d")).inner_text()
    go_home(page)
    open_from_roster(page)
    return version


def test_after_one_visit_the_site_opens_saves_its_page_and_shows_its_licences_offline(
    device, host, page, tmp_path
):
    go_offline(host, page)
    page = new_tab(page)
    assert "snapshot-restored" in marks(page)
    expect_marked(page, 1)
    page = new_tab(page, "index.html?from=chat")
    expect_marked(page, 1)
    mark(page)
    file = save_page(page, tmp_path, with_data=True)
    assert file.stat().st_size <= 16_000_000
    copy = device(file)
    open_from_roster(copy)
    expect_marked(copy, 2)
    for each in (page, copy):
        go_home(each)
        each.get_by_role("link", name="About").click()
        each.get_by_text("Their licences").click()
        expect(each.get_by_text("For Zstandard software")).to_be_visible()
    assert page.evaluate("fetch('manifest.webmanifest').then((response) => response.ok)")


def test_chromium_finds_the_site_installable(page):
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["scope"] == manifest["manifest"]["startUrl"] == page.url.partition("#")[0]
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_an_update_arrives_whole_or_not_at_all_and_waits_to_be_asked(host, page, next_build):
    old_version = shown_version(page)
    [old_cache] = cache_names(page)
    host.folder, host.cut_off = next_build, ("snapshot",)
    assert page.evaluate(COME_BACK) == "redundant"
    assert cache_names(page) == [old_cache]
    go_offline(host, page)
    assert shown_version(reload(page)) == old_version

    host.down, host.cut_off = False, ()
    other_tab = new_tab(page)
    expect(page.get_by_role("button", name="Update now")).to_be_visible(timeout=SLOW_MS)
    mark(page)
    expect_marked(page, 2)
    assert shown_version(page) == old_version

    go_offline(host, page)
    expect_marked(reload_by(page, page.get_by_role("button", name="Update now")), 2)
    assert NEXT_RELEASE in shown_version(page)
    assert "snapshot-restored" in marks(page)
    assert len(cache_names(page)) == 1
    assert cache_names(page) != [old_cache]

    assert shown_version(other_tab) == old_version
    mark(other_tab)
    expect_marked(page, 3)


def test_a_saved_page_is_replaced_with_everything_kept_and_a_tab_left_asleep_harms_nothing(
    device, dist, next_build, tmp_path
):
    file = shutil.copyfile(dist / "second-wind.html", tmp_path / "second-wind.html")
    old = User(device(file, init_script=CAN_SLEEP))
    open_example(old.page)
    mark(old.page)
    expect_marked(old.page, 1)
    old.page.evaluate("window.asleep = true")

    shutil.copyfile(next_build / "second-wind.html", file)
    new = User(new_tab(old.page))
    assert NEXT_RELEASE in shown_version(new.page)
    new.type("Notes", "Paid the ferryman.")
    mark(new.page)
    expect_marked(new.page, 2)
    # Writes reach another tab a moment later, in order.
    new.page.evaluate("localStorage.settled = 1")
    old.page.wait_for_function("() => localStorage.settled")

    expect_marked(old.page, 1)
    mark(old.page)
    expect_marked(new.page, 3)
    expect(new.field("Notes")).to_have_value("Paid the ferryman.")


def test_repair_replaces_a_damaged_copy_and_touches_neither_data_nor_other_sites(device, host, page):
    device.expect_error("ERR_FAILED")
    page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      const wasm = (await cache.keys()).find((request) => request.url.endsWith(".wasm"));
      await cache.put(wasm, new Response("damaged"));
      await caches.open("another site's");
    }""")
    page.reload()
    repair = page.get_by_role("button", name="Repair the app")
    expect(repair).to_be_visible(timeout=SLOW_MS)

    go_offline(host, page)
    repair.click()
    expect(page.get_by_role("alert")).to_contain_text("it needs a connection")
    assert len(cache_names(page)) == 2

    host.down = False
    wait_offline_copy(reload_by(page, repair))
    assert "another site's" in cache_names(page)
    go_offline(host, page)
    expect_marked(reload(page), 1)


@pytest.mark.parametrize("site", ["unchanged", "updated"])
def test_repair_beside_a_second_tab_leaves_a_copy_that_opens_offline(request, host, page, site):
    other_tab = new_tab(page)
    go_home(page)
    page.get_by_role("link", name="Your data").click()
    if site == "updated":
        host.folder = request.getfixturevalue("next_build")
    wait_offline_copy(reload_by(page, page.get_by_role("button", name="Repair the app")))

    go_offline(host, page)
    expect_marked(reload(other_tab), 1)
    assert (NEXT_RELEASE in shown_version(other_tab)) == (site == "updated")


def test_a_copy_that_lost_some_files_is_whole_again_after_a_visit(host, page):
    whole = page.evaluate(CACHED)
    page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      const lost = (await cache.keys()).filter(({ url }) => /wasm|library|snapshot.*unpacked|\\/$/.test(url));
      await Promise.all(lost.map((request) => cache.delete(request)));
    }""")
    assert len(page.evaluate(CACHED)) == len(whole) - 5
    wait_offline_copy(reload(page))
    assert page.evaluate(CACHED) == whole
    go_offline(host, page)
    expect_marked(reload(page), 1)
