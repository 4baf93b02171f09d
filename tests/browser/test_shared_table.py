"""One table on several devices, each a profile of its own."""

import re

import pytest

from tests.browser.harness import HOST, ROOM
from tests.browser.second_evening import ByHand, Live
from tests.relaying import TableCommand


@pytest.fixture
def laptop(hosts):
    return hosts.enter_context(TableCommand())


def test_the_second_evening_live_from_a_laptop_with_no_internet(device, laptop, tmp_path):
    room = laptop.url.replace(HOST, ROOM)
    device.expect_error(*(re.escape(laptop.relay.replace(HOST, each)) for each in (HOST, ROOM)))
    # With no offline copy, a font may be asked for while the laptop is restarting.
    device.expect_error("ERR_CONNECTION_REFUSED")
    evening = Live(device, tmp_path, laptop, gms_build=laptop.url, phones_build=room)
    evening.play()
    assert [each.page.evaluate("isSecureContext") for each in evening.phones.values()] == [False] * 4


def test_the_second_evening_by_hand(device, tmp_path):
    ByHand(device, tmp_path).play()
