"""On a room's network the page is no secure context, and has no `navigator.clipboard`."""

import json

from playwright.sync_api import expect

from tests.browser.harness import HOST, ROOM
from tests.browser.tracker_steps import EXAMPLE
from tests.browser.user import User


def pasted(user):
    """Into the roster's own box for text, by the keyboard."""
    user.page.goto(user.page.url.partition("#")[0] + "#/import")
    box = user.field("A file's text, or a link")
    box.fill("")
    box.press("ControlOrMeta+v")
    expect(box).not_to_be_empty()
    return box.input_value()


def test_copy_works_on_a_page_and_in_a_dialog(device):
    user = User(device(device.site_url.replace(HOST, ROOM)))
    assert user.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    user.tap(EXAMPLE)
    user.follow("Share")
    share = user.page.url
    user.tap("Copy as JSON")
    user.sees("Copied.")
    expect(user.find("Copy as JSON")).to_be_focused()
    assert json.loads(pasted(user))["name"] == EXAMPLE

    user.page.goto(share)
    user.tap("Link and QR code…", "Copy the link")
    user.sees("Copied.")
    link = user.field("Link").input_value()
    user.page.keyboard.press("Escape")
    assert pasted(user) == link
