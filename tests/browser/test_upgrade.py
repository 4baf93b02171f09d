"""What an earlier release left in a browser is all there. test_offline.py swaps one build for the next."""

import json
import re

import pytest
from playwright.sync_api import expect

from secondwind.files import header
from tests.browser.harness import reload
from tests.browser.user import User
from tests.files.test_released_formats import FIXTURES, load

LADY = "Lady Isaude Verrin"
# Her boxes of Stamina and Power, and her log's newest line.
LEFT_AT = {
    "v1": (1, 6, "Magic: 2 queued until the combat ends"),
    "v2": (1, 7, "Rest for 1 hour 30 minutes"),
}
FILL = """(storage, records) => {
  for (const [key, text] of Object.entries(records)) storage.setItem(`second-wind:${key}`, text);
}"""


def as_left_by(version):
    """A script that gives a fresh profile that release's storage and open tab, cut off in mid-write."""
    local, session = load(FIXTURES / version, "storage")["records"], load(FIXTURES / version, "tab")
    return f"""if (location.protocol != "about:" && !localStorage.seeded) {{
        ({FILL})(localStorage, {json.dumps(local)});
        ({FILL})(sessionStorage, {json.dumps(session)});
        localStorage.seeded = 1;
    }}"""


def finds_everything(gm, version):
    """From the campaign, to her tracker."""
    stamina, power, newest = LEFT_AT[version]
    gm.follow("Table")
    expect(gm.field("GM's notes on the campaign")).to_have_value("The guide is false.")
    expect(gm.page.get_by_role("listitem", name=LADY, exact=True)).to_be_visible()
    expect(gm.view).to_contain_text(re.compile("Put away.*Guide", re.DOTALL))
    gm.set_up("Approvals")
    card = gm.page.get_by_role("region", name=LADY)
    expect(card.get_by_text("Approved", exact=True)).to_have_count(1)
    expect(card).not_to_contain_text("Changed since")
    gm.home()
    expect(gm.view).not_to_contain_text("set aside")
    gm.follow(LADY)
    gm.has_marked(stamina, power)
    gm.tap("Log…")
    expect(gm.view.get_by_role("list", name="Log, newest first")).to_contain_text(newest)
    gm.tap("Close")
    expect(gm.field("GM's private notes")).to_have_value("Watched by the bishop.")


@pytest.mark.parametrize(("version", "build"), [("v1", "site"), ("v2", "saved")])
def test_an_earlier_releases_storage_opens_whole_where_it_was_left(device, version, build):
    gm = User(device(build, (1280, 800), init_script=as_left_by(version)))
    campaign = gm.page.url
    finds_everything(gm, version)
    gm.page.goto(campaign)
    reload(gm.page)
    finds_everything(gm, version)


def test_a_tab_left_on_an_earlier_release_can_add_a_character_and_overwrite_none(device):
    """That release sets aside a record of a later version than its own, and never writes over it."""
    gm = User(device(init_script=as_left_by("v1")))
    gm.home()
    versions = gm.page.evaluate(
        """Object.entries(localStorage)
            .filter(([key]) => /^second-wind:(character|campaign):/.test(key))
            .map(([, text]) => JSON.parse(text).version)"""
    )
    assert versions == [header.VERSION] * 6

    ghoul = load(FIXTURES / "v1", "storage")["records"]["character:7c6582e2e662"]
    latecomer = json.dumps(json.loads(ghoul) | {"id": "late", "name": "Latecomer", "npc": False})
    old_tab = gm.page.context.new_page()
    old_tab.goto(device.site_url + "licences.txt")
    old_tab.evaluate("(text) => localStorage.setItem('second-wind:character:late', text)", latecomer)
    gm.sees("Latecomer")
