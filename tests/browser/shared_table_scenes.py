"""For the scenes: one browser that runs a shared table, has joined two, and is invited to another."""

from dataclasses import replace

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.sync.protocol import offline
from secondwind.sync.protocol.messages import Letter
from tests.chronicled import ADEPT, PAGE
from tests.games.deryni.fighters import KNIGHT, fighter
from tests.party import RELAY, Device, Party
from tests.support import plain, vers

_SEED = 10**9
_CASTER = fighter(
    "",
    power="Good",
    points=3,
    armour="mail",
    skills={"Sword": "Good", "Compulsion": "Good"},
    attributes={"agility": "Good"},
)


def shared_tables(tab, suffix):
    """The addresses, by short name. All ends up by hand, so that no scene connects to anything."""
    addresses = _hosted(tab.shared, suffix) | _joined(tab.shared, suffix)
    for scene in (_in_a_fight, _attacked, _next_evening, _waiting, _hosted_vers, _in_an_exchange):
        addresses |= scene(tab.shared, suffix)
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
    for level in ("scratch", "mortal"):
        party.gm_moves(other, "mark_wound", level=level)
    party.gm.play(key=party.key, move="spend", cost=1, cause="Fording a river")
    phone.move("spend", cost=1, cause="Fording a river")
    party.by_hand(phone)
    party.rule_on(phone, ticked=[])
    party.gm.choose_carrier(key=party.key, carrier="own", own=RELAY)
    party.by_hand(phone)
    phone.move("spend", cost=2, kind="magic")
    return {"joined": address_of(party.key), "guest": address_of(key_of(phone.character))}


def _in_a_fight(storage, suffix):
    """It is Wulf's go, and a Fudge Point could still better the defence that he has just made."""
    party = Party(live=False, name="The Toll" + suffix, seed=4 * _SEED)
    phone = party.joins(_named("Wulf", _CASTER, suffix), Device(party, storage))
    friend = party.joins(_named("Osric", replace(KNIGHT, build=PAGE.build), suffix))
    for level in ("scratch", "hurt"):
        party.gm_moves(friend, "mark_wound", level=level)
    party.gm_moves(friend, "buy_test", test="death")
    party.gm.begin_scene(key=party.key, title="The toll bridge" + suffix)
    party.gm.add_npc(key=party.key, line="Tollman, Spear Good, Agility Superb")
    foe, wulf = party.gm.named("Tollman").id, phone.character.id
    party.gm.play(key=party.key, move="start_combat", who=[foe, wulf, friend.character.id])
    party.gm.play(key=party.key, move="strike", who=[foe], target=wulf, roll=-1, their_roll=0)
    party.by_hand(phone)
    return {"fighting_guest": address_of(key_of(phone.character))}


def _attacked(storage, suffix):
    """A phone that must defend, and has a note."""
    party = Party(name="The Gate" + suffix, seed=5 * _SEED)
    phone = party.joins(_named("Cenric", KNIGHT, suffix), Device(party, storage))
    party.gm.add_npc(key=party.key, line="Sentry, Spear Good, Agility Superb")
    party.gm.play(key=party.key, move="strike", who=[party.gm.named("Sentry").id], target=phone.character.id)
    party.gm.send_note(key=party.key, device=phone.tag, text="You know this man: he rode with your father.")
    party.settle()
    phone.agree_to_relays(key=party.key, relays=[])
    return {"attacked_guest": address_of(key_of(phone.character))}


def _next_evening(storage, suffix):
    party = Party("vers", live=False, name="The Spire" + suffix, seed=6 * _SEED)
    phone = party.joins(_named("Isolde", vers(), suffix), Device(party, storage))
    party.gm.end_session(
        key=party.key, title="The long stair", recap="You reached the door, and it was open."
    )
    party.gm.play(key=party.key, move="call_roll", attribute="intuition", modifier=-2)
    party.by_hand(phone)
    return {"called_guest": address_of(key_of(phone.character))}


def _waiting(storage, suffix):
    """A GM's table that waits for a defence and a called roll, and has a ritual to cast."""
    party = Party(name="The Pass" + suffix, storage=storage, seed=7 * _SEED)
    gm = party.gm
    knight, caster = (party.joins(_named(*each, suffix)) for each in (("Aldo", KNIGHT), ("Bryn", _CASTER)))
    gm.add_npc(key=party.key, line="Sir Corwin, Sword Good")
    foe = gm.named("Sir Corwin")
    gm.give_alias(character=key_of(foe), alias="A hooded rider" + suffix)
    gm.play(key=party.key, move="start_combat", who=[foe.id, "aldo", "bryn"])
    gm.play(key=party.key, move="strike", who=[foe.id], target="aldo")
    gm.play(key=party.key, move="propose_ritual", who=["bryn"], cost=4, cause="Wards")
    gm.play(
        key=party.key, move="call_roll", trait="attribute:perception", name="Perception", difficulty="Good"
    )
    party.settle()
    for request in caster.character.seat.requests:
        caster.move("answer", request=request.id, roll=1)
    caster.write_to_gm(key=party.key, text="I slip behind the rocks.")
    knight.move("spend", cost=1)
    party.settle()
    gm.choose_carrier(key=party.key, carrier="hand")
    return {"waiting": address_of(party.key)}


def _hosted_vers(storage, suffix):
    party = Party("vers", live=False, name="The Deep" + suffix, storage=storage, seed=8 * _SEED)
    for name in ("Tamsin", "Ulric"):
        phone = party.joins(_named(name, vers(), suffix))
    phone.write_to_gm(key=party.key, text="I pocket the key.")
    party.by_hand(phone)
    party.gm.play(key=party.key, move="call_roll", attribute="logic")
    return {"hosted_vers": address_of(party.key)}


def _in_an_exchange(storage, suffix):
    party = Party("fudge", live=False, name="The Mill" + suffix, seed=9 * _SEED)
    armed = plain(skills={"Sword": "Good"}, weapons=["sword"], play={"fudge_points": 1})
    phone = party.joins(_named("Edda", armed, suffix), Device(party, storage))
    for name in ("Ivo", "Hal"):
        party.gm_moves(friend := party.joins(_named(name, plain(), suffix)), "mark_wound", level="hurt")
    party.gm.add_npc(key=party.key, line="Guard")
    guard = party.gm.named("Guard").id
    party.gm.show_npcs(key=party.key, who=[guard], shown=True)
    party.gm.play(key=party.key, move="start_combat", who=[phone.character.id, friend.character.id, guard])
    party.by_hand(phone)
    return {"fudge_guest": address_of(key_of(phone.character))}
