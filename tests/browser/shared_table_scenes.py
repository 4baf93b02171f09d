"""For the scenes: one browser that runs a shared table, has joined two, and is invited to another."""

from dataclasses import replace

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.sync.protocol import offline
from secondwind.sync.protocol.messages import Letter
from tests.chronicled import ADEPT, PAGE
from tests.games.deryni.fighters import KNIGHT, fighter
from tests.party import RELAY, Device, Party

_SEED = 10**9


def shared_tables(tab, suffix):
    """The addresses, by short name. All is by hand, so that no scene connects to anything."""
    addresses = _hosted(tab.shared, suffix) | _joined(tab.shared, suffix)
    addresses |= _in_a_fight(tab.shared, suffix)
    addresses["invitation"] = Party(name="The Isles" + suffix, seed=3 * _SEED).invitation
    tab.catch_up()
    return addresses


def _named(name, like, suffix):
    return replace(like, id=name.lower(), name=name + suffix)


def _hosted(storage, suffix):
    party = Party(live=False, name="The Watch" + suffix, storage=storage, seed=_SEED)
    gm = party.gm
    ranger, seer = (party.joins(_named(*each, suffix)) for each in (("Rhys", fighter("")), ("Sian", ADEPT)))
    gm.add_npc(key=party.key, line="Poacher")
    gm.play(key=party.key, move="timed", cost=1, every=180, minutes=180, cause="March")
    ranger.move("timed", cost=1, every=180, minutes=180, cause="March")
    ranger.move("spend", cost=1, cause="Climbing the tower")
    gm.import_text(text=ranger.post())

    gone = party.joins(_named("Yorath", PAGE, suffix))
    farewell = gone.app.sync.tables.sealed(gone.side, {gone.side.membership.key: Letter(leaving=True)})
    gm.import_text(text=offline.packet_address(farewell))

    second = Device(party)
    second.receive(gm.file_of(key_of(seer.character)))
    second.play(key=key_of(seer.character), move="spend", cost=2, kind="magic")
    party.asks(key_of(seer.character), second)
    party.asks(_named("Wyn", PAGE, suffix))
    party.asks(player="New phone" + suffix)
    seer.move("spend", cost=1)
    return {"hosted": address_of(party.key), "letter": "#" + seer.post().partition("#")[2]}


def _joined(storage, suffix):
    party = Party(live=False, name="The Abbey" + suffix, seed=2 * _SEED)
    phone = party.joins(_named("Edwy", ADEPT, suffix), Device(party, storage))
    other = party.joins(_named("Hild", fighter(""), suffix))
    party.gm_moves(other, "mark_wound", level="scratch")
    party.gm.play(key=party.key, move="spend", cost=1, cause="Fording a river")
    phone.move("spend", cost=1, cause="Fording a river")
    party.by_hand(phone)
    party.rule_on(phone, ticked=[])
    party.gm.choose_carrier(key=party.key, carrier="own", own=RELAY)
    party.by_hand(phone)
    phone.move("spend", cost=2, kind="magic")
    return {"joined": address_of(party.key), "guest": address_of(key_of(phone.character))}


def _in_a_fight(storage, suffix):
    party = Party(live=False, name="The Toll" + suffix, seed=4 * _SEED)
    phone = party.joins(_named("Wulf", KNIGHT, suffix), Device(party, storage))
    party.gm.add_npc(key=party.key, line="Tollman, Spear Good, Agility Superb")
    foe, wulf = party.gm.named("Tollman").id, phone.character.id
    party.gm.play(key=party.key, move="start_combat", who=[foe, wulf])
    party.gm.play(key=party.key, move="strike", who=[foe], target=wulf, roll=-1, their_roll=1)
    party.by_hand(phone)
    return {"fighting_guest": address_of(key_of(phone.character))}
