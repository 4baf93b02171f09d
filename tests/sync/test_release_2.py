"""A table that was live under release 2 carries on, with no tap, once both devices have updated.

release-2.json holds what release 2 left in the devices' storage and on the relay.
"""

import json
from collections import defaultdict
from itertools import count
from pathlib import Path

import pytest

from secondwind.app.navigation import address_of
from tests.party import RELAY, Device, Party
from tests.support import FrailStorage
from tests.ui.user import User
from tests.wires import Relay


@pytest.mark.parametrize("order", [("gm", "phone"), ("phone", "gm")], ids=" then ".join)
def test_a_seated_phone_goes_live_again_and_each_move_counts_once(order):
    left = json.loads(Path(__file__).with_name("release-2.json").read_text("utf-8"))
    party = Party.__new__(Party)
    vars(party).update(time=left["time"] + 600, devices=[], relays=defaultdict(Relay), seeds=count(100))
    party.key, party.campaign_id = left["key"], left["key"].partition(":")[2]
    party.relays[RELAY].retained = {topic: bytes.fromhex(data) for topic, data in left["relay"].items()}
    updated = {}
    for name in order:
        storage = FrailStorage()
        storage.texts = left[name]
        updated[name] = Device(party, storage)
        updated[name].go(address=address_of(party.key, "players"))
        party.settle()
        assert ("has an older Second Wind" in User(updated[name]).view.text) == (name == order[0])

    party.gm, phone = updated["gm"], updated["phone"]
    assert (party.gm.word, phone.word, party.held(phone)) == ("live", "live", [])
    assert not any("older Second Wind" in User(each).view.text for each in updated.values())
    phone.move("spend", cost=1)
    party.settle()
    play = party.at_the_table(phone).play
    assert (play.stamina_marked, [each.name for each in play.modifiers]) == (4, ["Drunk"])
    party.assert_agreed(phone)
