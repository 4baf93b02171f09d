"""What Your data says about installing, on each kind of device."""

import pytest

from secondwind.views.render import draw
from tests.support import Tab

ADVICE = {
    "ios": "tap Share, then Add to Home Screen. <b>Back up first:</b>",
    "android": "choose Install app",
    "desktop": "the install button in the address bar",
}


@pytest.mark.parametrize("platform", [*ADVICE, "installed"])
def test_a_device_gets_its_own_advice_and_an_installed_app_gets_none(platform):
    tab = Tab()
    tab.device.installed = platform == "installed"
    tab.device.platform = "ios" if tab.device.installed else platform
    tab.go(address="#/data")
    page = draw(tab.app).page
    assert "Back up everything" in page
    assert {each for each, words in ADVICE.items() if words in page} == {platform} - {"installed"}
