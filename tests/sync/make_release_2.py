"""Makes release-2.json: a live table as release 2 left it, with one move on the relay and another unsent.

Run it from a checkout of release 2, with that checkout and its py/ on PYTHONPATH.
"""

import json
from pathlib import Path

from tests.games.deryni.fighters import KNIGHT
from tests.party import Party

if __name__ == "__main__":
    party = Party()
    phone = party.joins(KNIGHT)
    party.gm_moves(phone, "spend", cost=1)
    party.settle()
    party.gm.go_offline()
    party.settle()
    phone.move("spend", cost=2)
    phone.go_offline()
    phone.move("add_modifier", name="Drunk", value=-1)
    left = {
        "key": party.key,
        "time": party.time,
        "gm": party.gm.shared.texts,
        "phone": phone.shared.texts,
        "relay": {topic: data.hex() for topic, data in party.relay.retained.items()},
    }
    Path(__file__).with_name("release-2.json").write_text(json.dumps(left, indent=1) + "\n")
