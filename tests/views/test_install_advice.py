"""What Your data says about installing, on each kind of device."""

import pytest

from secondwind.views.render import draw
from tests.support import Tab
from tests.views.screen_reader import Reader

ADVICE = {
    "ios": "tap Share, then Add to Home Screen. Back up first:",
    "android": "choose Install app",
    "desktop": "the install button in the address bar",
}


@pytest.mark.parametrize("platform", [*ADVICE, "installed"])
def test_a_device_gets_its_own_advice_and_an_installed_app_gets_none(platform):
    tab = Tab()
    tab.device.installed = platform == "installed"
    tab.device.platform = "ios" if tab.device.installed else platform
    tab.go(address="#/data")
    page = Reader(tab).view.text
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
