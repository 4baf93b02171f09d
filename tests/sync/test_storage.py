"""A shared table when the power fails or storage is full, and what someone who plays alone loads of it."""

import subprocess
import sys
from contextlib import suppress
from itertools import count

import pytest

from tests.games.deryni.fighters import KNIGHT
from tests.party import Party
from tests.support import PowerCut


@pytest.mark.parametrize("failing", ["gm", "phone"])
def test_a_move_counts_once_wherever_the_power_fails(failing):
    for writes in count():
        party = Party()
        phone = party.joins(KNIGHT)
        phone.move("mark_wound", level="scratch")
        device = party.gm if failing == "gm" else phone
        device.shared.writes_left = writes
        try:
            party.settle()
        except PowerCut:
            device.shared.writes_left = None
            device = device.reloaded(crash=True)
        else:
            assert writes >= 2
            return
        party.gm, phone = (device, phone) if failing == "gm" else (party.gm, device)
        party.settle()
        assert len(phone.character.play.wounds) == 1
        party.assert_agreed(phone)


def test_a_move_and_its_place_in_the_letter_are_stored_together(live):
    phone = live.joins(KNIGHT)
    for writes in range(8):
        before, phone.shared.writes_left = phone.character.play.fudge_points, writes
        with suppress(PowerCut):
            phone.move("change_fudge_points", by=1)
        phone.shared.writes_left = None
        phone = phone.reloaded(crash=True)
        shown = phone.character.play.fudge_points
        live.settle()
        assert live.at_the_table(phone).play.fudge_points == shown in (before, before + 1)
    assert KNIGHT.play.fudge_points < shown < KNIGHT.play.fudge_points + 8


def test_a_full_table_acknowledges_nothing_that_a_reload_would_lose(live):
    phone = live.joins(KNIGHT)
    live.gm.shared.quota = live.gm.shared.used
    phone.move("mark_wound", level="scratch")
    live.settle()
    assert (len(phone.side.membership.moves), live.gm.word) == (1, "waiting")
    live.gm.shared.quota = None
    live.gm = live.gm.reloaded(crash=True)
    live.settle()
    assert len(phone.character.play.wounds) == 1
    live.assert_agreed(phone)


def test_deleting_the_campaign_hangs_up_and_undo_brings_the_table_back(live):
    phone = live.joins(KNIGHT)
    live.gm.delete(key=live.key)
    live.settle()
    assert (live.gm.lines, phone.word) == ([], "waiting")
    live.gm.undo()
    live.settle()
    assert phone.word == "live"


def test_someone_who_plays_alone_loads_none_of_it():
    script = """
import sys
import tests.support
from secondwind.warm_up import warm_up
warm_up()
print([name for name in sys.modules if "sync" in name.split(".")])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
