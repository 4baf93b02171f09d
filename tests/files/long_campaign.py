"""Fixtures of what only a long, shared campaign stores and sends. `make_fixtures` writes them."""

from secondwind.app.chronicle_reading import KEPT_WHOLE
from secondwind.files import backups
from tests.campaigning import Group
from tests.party import Party

BLAZON = "Azure, a chevron or between three mullets argent"


def _a_folded_evening_and_a_whole_one():
    group = Group().play(1)
    tab = group.tab
    for _ in range(KEPT_WHOLE):
        tab.end_session(key=group.key)
    tab.download_before_folding(key=group.key)
    tab.fold(key=group.key)
    group.play(1)
    tab.play(key=group.key, move="pass_year")
    tab.empty_deleted()
    return group


def texts():
    group = _a_folded_evening_and_a_whole_one()
    party = Party(live=False, storage=group.tab.shared, key=group.key)
    gm, key = party.gm, party.key
    party.time = group.tab.time
    gm.choose_coat(key=key, blazon=BLAZON)
    gm.save_encounter(key=key, name="Ambush", line="Bandit x3, Sword Fair, leather\nWolf, Stamina Great")
    gm.add_line(key=key, text="The ferryman lies.", private=True)
    gm.add_npc(key=key, line="Ferryman, Club Good")
    ferryman = gm.named("Ferryman").id
    gm.save_foe(character=f"character:{ferryman}")
    phone = party.hands(group.keys[1])
    phone.choose_coat(blazon=BLAZON)
    phone.pin_roll(roll="riding", name="Riding", pinned=True)
    party.exchange(phone)
    knight = phone.character.id
    gm.play(key=key, move="start_combat", who=[knight, ferryman])
    gm.play(key=key, move="strike", who=[ferryman], target=knight, roll=1, their_roll=0, verdict="hurt")
    gm.delete(key=group.keys[-1])
    party.exchange(phone)
    phone.move("spend", cost=2, cause="Parrying")
    found = {"invitation.txt": party.invitation, "letter.txt": phone.post()}
    for tab in (gm, phone):
        tab.app.store.flush()
    found |= {
        f"{name}.json": backups.write_dump(tab.shared.texts) for name, tab in (("gm", gm), ("phone", phone))
    }
    gm.import_text(text=found["letter.txt"])
    party.gm_moves(phone, "change_fudge_points", by=5)
    return found | {"update.txt": gm.post()}
