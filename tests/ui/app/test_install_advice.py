"""What Your data says about installing, on each kind of device."""

import pytest

from secondwind.ui.render import draw
from tests.support import Tab
from tests.ui.user import User

ADVICE = {
    "ios": "tap Share, then Add to Home Screen. Back up first:",
    "android": "choose Install app",
    "safari": "choose File, then Add to Dock. Back up first:",
    "desktop": "the install button in the address bar",
}


@pytest.mark.parametrize("platform", [*ADVICE, "installed"])
def test_a_device_gets_its_own_advice_and_an_installed_app_gets_none(platform):
    tab = Tab()
    tab.device.installed = platform == "installed"
    tab.device.platform = "ios" if tab.device.installed else platform
    tab.go(address="#/data")
    page = User(tab).view.text
    assert "Back up everything" in page
    assert {each for each, words in ADVICE.items() if words in page} == {platform} - {"installed"}


@pytest.mark.parametrize(
    ("platform", "installed", "warned"),
    [
        ("ios", False, True),
        ("ios", True, False),
        ("safari", False, True),
        ("safari", True, False),
        ("android", False, False),
        ("desktop", False, False),
    ],
)
def test_safari_warns_of_eviction_from_the_first_character_until_it_is_heard(platform, installed, warned):
    tab = Tab()
    tab.device.platform, tab.device.installed = platform, installed
    assert 'id="eviction"' not in draw(tab.app).page
    tab.create(rules="deryni")
    assert ('id="eviction"' in draw(tab.app).page) == warned
    tab.dismiss_eviction_warning()
    assert 'id="eviction"' not in draw(tab.app).page


@pytest.mark.parametrize(
    ("site", "installable"),
    [
        ("https://example.org/wind/", True),
        ("http://127.0.0.1:8642/", True),
        ("http://localhost/", True),
        ("http://192.168.1.5:8642/", False),
        ("http://localhost.example.org/", False),
    ],
)
def test_installing_is_advised_only_where_it_works(site, installable):
    tab = Tab()
    tab.device.platform, tab.device.site_url = "safari", site
    tab.create(rules="deryni")
    assert ("Install the app" in draw(tab.app).page) == installable
    tab.go(address="#/data")
    page = User(tab).view.text
    assert "Safari may erase it after seven days" in page
    assert ("opens with no network." in page.partition("Save an empty")[2]) == installable


@pytest.mark.parametrize(
    ("site", "saved", "readers"),
    [
        ("https://ann.github.io/wind/", False, {"other sites of this GitHub account"}),
        ("https://ann.github.io/wind/", True, {"any other page that you open"}),
        ("https://example.org/wind/", False, set()),
    ],
)
def test_your_data_says_who_else_can_read_the_storage(site, saved, readers):
    tab = Tab()
    tab.device.site_url, tab.device.is_saved_page = site, saved
    tab.go(address="#/data")
    page = User(tab).view.text
    assert {
        each
        for each in ("other sites of this GitHub account", "any other page that you open")
        if each in page
    } == readers
