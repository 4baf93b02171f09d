"""Files as people bring them, links, QR codes, stat blocks and paper."""

import json
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from secondwind.files import documents, links, starter
from tests.browser.phones import INSTALLED_IPHONE, IPHONE
from tests.browser.user import User
from tests.support import example

CLIPBOARD = ["clipboard-read", "clipboard-write"]
HOSTILE = "<img src=x onerror=alert(1)>\"'&amp; ליאור 🎲"


def copied(user, button):
    user.tap(button)
    user.sees("Copied.")
    return user.page.evaluate("navigator.clipboard.readText()")


def test_import_by_picker_drop_and_paste(device, tmp_path):
    user = User(device(permissions=CLIPBOARD))
    hostile = json.loads(documents.write(example("knight"))) | {"name": HOSTILE}
    files = {
        "notepad.json": json.dumps(hostile, indent=1, ensure_ascii=False)
        .replace("\n", "\r\n")
        .encode("utf-16"),
        "other.json": b'{"class": "wizard"}',
        "cut.json": documents.write(example("page"))[:900].encode(),
        "huge.json": b" " * 20_000_001,
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    user.import_files(*(tmp_path / name for name in files))
    expect(user.page.get_by_role("alert").get_by_role("listitem")).to_contain_text(
        [
            "other.json: It is JSON, but not Second Wind's",
            "cut.json: It is cut off",
            "huge.json: It is over 20 MB",
        ]
    )
    user.home()
    user.sees(HOSTILE)

    dragged = user.page.evaluate_handle(
        "(text) => { const d = new DataTransfer(); d.items.add(new File([text], 'mage.json')); return d; }",
        documents.write(example("mage")),
    )
    user.page.get_by_role("main").dispatch_event("drop", {"dataTransfer": dragged})
    expect(user.page.get_by_role("heading", level=1)).to_have_text("Teodric Vane")

    user.page.evaluate("(text) => navigator.clipboard.writeText(text)", documents.write(example("spy")))
    user.page.keyboard.press("ControlOrMeta+v")
    expect(user.page.get_by_role("heading", level=1)).to_have_text("Brother Osric")
    user.home()
    user.follow("Scan or paste")
    user.type("A file's text, or a link", documents.write_line(example("adept")))
    user.tap("Import the text")
    expect(user.page.get_by_role("heading", level=1)).to_have_text("Lady Isaude Verrin")


def test_every_examples_qr_code_decodes_from_a_screenshot_and_previews(device, site_url):
    # No phone has fewer dots than this. At one to a CSS pixel, the longest code does not always read.
    owner, friend = User(device(device_scale_factor=2)), User(device())
    for each in starter.examples():
        owner.home()
        owner.tap(each.name)
        owner.follow("Share")
        owner.tap("Link and QR code")
        for size in ({"width": 360, "height": 740}, {"width": 1280, "height": 800}):
            owner.page.set_viewport_size(size)
            screen = Image.open(BytesIO(owner.page.screenshot(animations="disabled", caret="initial")))
            # Left to try every format, the reader can take a row of the code for a shop's barcode.
            codes = zxingcpp.read_barcodes(screen, formats=zxingcpp.BarcodeFormat.QRCode)
            assert [code.text for code in codes] == [owner.field("Link").input_value()], (each.name, size)
        owner.tap("Close")
        assert codes[0].text.startswith(site_url)
        friend.page.goto(codes[0].text)
        friend.sees(each.name)
        friend.sees("Nothing has been saved.")
    assert friend.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('character'))") == []
    friend.tap("Save to my characters")
    expect(friend.page.get_by_role("heading", level=1)).to_have_text(each.name)


def test_safari_warns_of_eviction_and_hands_a_link_to_the_installed_app(device, site_url):
    address = links.link(example("spy"), "").url
    safari = User(device(address=address, permissions=CLIPBOARD, **IPHONE.options()))
    link = copied(safari, "Copy the link")
    assert link == site_url + address
    safari.tap("Save to my characters")
    safari.sees("after seven days without a visit", safari.news)
    safari.tap("Got it")
    expect(safari.news).not_to_contain_text("seven days")

    app = User(device(**INSTALLED_IPHONE.options()))
    app.follow("Scan or paste")
    app.sees("open in Safari")
    app.type("A file's text, or a link", f"{link} thanks!")
    app.tap("Import the text", "Save to my characters")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Brother Osric")
    expect(app.news).not_to_contain_text("seven days")


def test_a_saved_pages_links_point_to_its_site(device, site_url, tmp_path):
    visitor = User(device(address="#/data"), tmp_path)
    user = User(device(visitor.download("Save an empty offline copy")))
    user.tap("Brenna Holt")
    user.follow("Share")
    user.tap("Link and QR code")
    assert user.field("Link").input_value().startswith(site_url + "#/open/")


def test_copying_sharing_and_the_players_stat_block(device):
    sheet = """navigator.canShare = () => true;
        navigator.share = async (content) => { window.shared = await content.files[0].text(); };"""
    user = User(device(permissions=CLIPBOARD, init_script=sheet))
    user.tap("Lady Isaude Verrin")
    user.follow("Share")
    text = copied(user, "Copy as JSON")
    assert documents.read(text).items[0].build == example("adept").build
    user.tap("Share…")
    user.sees("Shared.")
    assert documents.read(user.page.evaluate("window.shared")) == documents.read(text)
    assert "Power Good" in copied(user, "Copy the stat block")
    user.tick("Dance")
    user.tick("Rank")
    public = "Lady Isaude Verrin (FUDGE Deryni)\nAttributes: Rank Good\nSkills: Dance Fair"
    expect(user.page.get_by_role("group", name="What the other players see")).to_have_text(public)
    assert copied(user, "Copy for the other players") == public


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_example_prints_on_one_page_dark_on_white(device, scheme):
    user = User(device(scheme=scheme))
    for each in starter.examples():
        user.home()
        user.tap(each.name)
        user.follow("Sheet")
        for paper in ("A4", "Letter"):
            (page,) = PdfReader(BytesIO(user.page.pdf(format=paper))).pages
            text = page.extract_text()
            assert each.name in text
            assert ("Weary" if each.game == "deryni" else "Grazed") in text
            assert "Undo" not in text
    user.page.emulate_media(media="print")
    expect(user.page.get_by_role("article")).to_have_css("color", "rgb(0, 0, 0)")
    expect(user.page.get_by_role("article")).to_have_css("background-color", "rgb(255, 255, 255)")
