"""What iOS needs: no wasm-gc, the share sheet in an installed app, and a word in a file's preview."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import phones
from tests.browser.harness import download, marks, reload, run_python, wait_offline_copy
from tests.browser.tracker_steps import (
    expect_marked,
    go_home,
    mark,
    open_example,
    open_from_roster,
    save_page,
)

# Every wasm-gc instruction starts with the byte 0xFB, which no other small module here holds.
# Pyodide's own large module has none of them: the build runs it in Node 20, which lacks wasm-gc.
WATCH_WASM = """
window.gcModules = 0;
const watch = (call) => (target, ...rest) => {
  const [source] = rest[call === "apply" ? 1 : 0];
  const small = source.byteLength < 100000;
  if (small && new Uint8Array(source).includes(0xfb)) gcModules++;
  return Reflect[call](target, ...rest);
};
for (const name of ["Module", "compile", "instantiate", "validate"]) {
  WebAssembly[name] = new Proxy(WebAssembly[name], { apply: watch("apply"), construct: watch("construct") });
}
"""
# The paths that the two modules serve: errors from JavaScript, and C functions of every arity.
ACROSS_THE_BOUNDARY = """
import js, pyodide.ffi
try:
    js.JSON.parse("{")
except pyodide.ffi.JsException as error:
    caught = error.name
f"{caught} {'a'.upper()} {[3].count(3)} {sorted('ba', key=ord)}"
"""
START_A_DOWNLOAD = """
import asyncio
from secondwind.browser import device
asked = []
device.BrowserDevice(lambda name, values: asked.append(name)).download("a.json", "{}", then="backup_kept")
async def actions():
    await asyncio.gather(*device._tasks)
    return " ".join(asked)
"""
WITHOUT_PYTHON = "delete window.WebAssembly;"


def button(page, name):
    return page.get_by_role("button", name=name)


def gc_modules_used(page):
    assert run_python(page, ACROSS_THE_BOUNDARY) == "SyntaxError A 1 ['a', 'b']"
    return page.evaluate("gcModules")


def close_sheet(page, how):
    """Returns the name and the text of the file that the share sheet was given."""
    page.wait_for_function("() => sheets.length")
    return page.evaluate(
        """async (how) => {
            const sheet = sheets.pop();
            sheet[how]();
            return [sheet.file.name, await sheet.file.text()];
        }""",
        how,
    )


def test_each_device_is_known_for_what_it_is(device):
    for model, expected in [
        (phones.IPHONE, ["ios", False]),
        (phones.INSTALLED_IPHONE, ["ios", True]),
        (phones.IPOD, ["ios", False]),
        (phones.IPAD, ["ios", False]),
        (phones.IPAD_AS_A_MAC, ["ios", False]),
        (phones.CHROME_ON_IOS, ["ios", False]),
        (phones.FIREFOX_ON_IOS, ["ios", False]),
        (phones.ANDROID, ["android", False]),
        (phones.MAC, ["safari", False]),
        (phones.CHROME_ON_MAC, ["desktop", False]),
        (phones.TOUCH_LAPTOP, ["desktop", False]),
    ]:
        page = device(wait=False, **model.options(WITHOUT_PYTHON))
        expect(page.get_by_text("It lacks WebAssembly")).to_be_visible()
        assert page.evaluate("[secondWind.platform, secondWind.installed]") == expected, model.user_agent
        page.close()


def test_an_iphone_starts_without_wasm_gc_on_its_first_visit_and_from_the_snapshot(device, host):
    page = device(host, first_visit=True, **phones.IPHONE.options(WATCH_WASM))
    assert "snapshot-restored" not in marks(page)
    open_example(page)
    mark(page)
    assert gc_modules_used(page) == 0

    wait_offline_copy(page)
    assert "snapshot-restored" in marks(reload(page))
    mark(page)
    expect_marked(page, 2)
    assert gc_modules_used(page) == 0


@pytest.mark.parametrize(
    ("model", "modules"), [(phones.IPAD_AS_A_MAC, 0), (phones.MAC, 2)], ids=["iPad", "Mac"]
)
def test_the_saved_page_uses_wasm_gc_on_a_mac_but_not_on_an_ipad(device, model, modules):
    page = device("saved", **model.options(WATCH_WASM))
    assert "snapshot-restored" in marks(page)
    open_example(page)
    mark(page)
    expect_marked(page, 1)
    assert gc_modules_used(page) == modules


def test_an_installed_app_hands_every_file_to_the_share_sheet(device, tmp_path):
    page = device(**phones.INSTALLED_IPHONE.options())
    downloads = []
    page.on("download", lambda started: downloads.append(started))
    news = page.get_by_role("contentinfo")
    open_example(page)
    page.get_by_role("link", name="Share").click()
    button(page, "Download file").click()
    name, text = close_sheet(page, "share")
    assert json.loads(text)["name"] == "Sir Aldric Thorne"
    expect(news).to_contain_text(f"Shared {name}")

    go_home(page)
    page.get_by_role("link", name="Your data").click()
    expect(page.get_by_role("heading", name="Install")).to_have_count(0)
    button(page, "Back up everything").click()
    close_sheet(page, "cancel")
    expect(news).to_contain_text("The file was not saved")
    expect(page.get_by_text("No backup yet")).to_be_visible()
    button(page, "Back up everything").click()
    assert "Sir Aldric Thorne" in close_sheet(page, "share")[1]
    expect(page.get_by_text("Last backup")).to_be_visible()

    button(page, "Save an offline copy with my data").click()
    expect(news).to_contain_text("Tap the button again")
    button(page, "Save an offline copy with my data").click()
    name, text = close_sheet(page, "share")
    expect(news).to_contain_text("Shared second-wind.html")
    assert downloads == []
    (tmp_path / name).write_text(text, "utf-8")
    open_from_roster(device(tmp_path / name))


def test_what_follows_a_download_runs_only_once_the_file_is_shared(device):
    def actions_after(page, how=None):
        run_python(page, START_A_DOWNLOAD)
        if how:
            close_sheet(page, how)
        return run_python(page, "asyncio.ensure_future(actions())")

    installed = device(**phones.INSTALLED_IPHONE.options("window.inTap = () => true;"))
    assert actions_after(installed, "cancel") == "tell"
    assert actions_after(installed, "share") == "backup_kept"
    assert actions_after(device(**phones.IPHONE.options())) == ""


@pytest.mark.parametrize("installed", [True, False])
def test_the_rescue_page_shares_only_in_an_installed_app(device, tmp_path, installed):
    model = phones.INSTALLED_IPHONE if installed else phones.IPHONE
    store = "if (location.host) localStorage['second-wind:character:bob'] = 'Bob';"
    page = device(wait=False, **model.options(WITHOUT_PYTHON + store))
    if installed:
        button(page, "Download my data").click()
        text = close_sheet(page, "share")[1]
    else:
        text = download(page, button(page, "Download my data"), tmp_path).read_text("utf-8")
    assert json.loads(text)["records"] == {"character:bob": "Bob"}


def test_a_preview_of_the_saved_page_says_that_it_is_for_computers(device, tmp_path):
    file = save_page(device(), tmp_path, with_data=False)
    page = device(file, wait=False, java_script_enabled=False, user_agent=phones.IPHONE.user_agent)
    expect(page.get_by_role("heading", name="This file is for computers")).to_be_visible()
    expect(page.get_by_role("link", name=device.site_url)).to_have_attribute("href", device.site_url)


def test_a_start_does_not_wait_on_a_script_that_has_left_the_page(device):
    """WebKit may collect such a script, with its handlers, before it has loaded."""
    forgetful = """{
      const { remove } = Element.prototype;
      Element.prototype.remove = function () { this.onload = null; remove.call(this); };
    }"""
    assert device(init_script=forgetful).get_by_role("button", name="New character").is_visible()
