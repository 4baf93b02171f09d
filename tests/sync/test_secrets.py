"""What a relay and a player can learn, and what they can make the table do."""

import json
import zlib
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from secondwind.core.move import Move
from secondwind.files import links, moves
from secondwind.files.header import VERSION
from secondwind.files.records import key_of
from secondwind.sync.protocol import offline, packing
from secondwind.sync.protocol.messages import MOST_MOVES, HostEpoch, NumberedMove
from secondwind.sync.protocol.packing import MOST_SEALED, Packet
from secondwind.sync.record_store import tag_of
from tests.chronicled import ADEPT, markdown
from tests.games.deryni.fighters import KNIGHT, PRIEST
from tests.party import Party


def readable_by(phone, party):
    """All that its key opens of all that the relay has carried."""
    own, texts = phone.side.membership, []
    for _, data in party.relay.carried:
        for box in packing.packet_in(data).boxes.values() if data != b"." else ():
            if plain := phone.device.wire.open(box, bytes.fromhex(own.secret), bytes.fromhex(own.gm)):
                texts.append(zlib.decompress(plain).decode())
    assert texts
    return " ".join(texts)


def forge(party, phone, change):
    """The phone's own letter, changed and sealed as a tampered app would, and given to the table."""
    side = phone.side
    post = phone.app.sync.tables.sealed(side, {side.membership.key: change(side.letter())})
    return party.gm.attempt("import_text", text=offline.packet_address(post))


def with_move(phone, move):
    own = phone.side.membership
    return lambda letter: replace(letter, moves=(NumberedMove(own.writer, 1, move, on=own.token),))


def test_a_relay_sees_no_name_and_no_id(live):
    phone = live.joins(ADEPT)
    phone.move("spend", cost=1, cause="Wards")
    live.settle()
    carried = b" ".join(topic.encode() + data for topic, data in live.relay.carried)
    gms_key = live.gm.side.host.key
    for secret in ("Adept", "adept", "Marches", "Wards", live.campaign_id, gms_key):
        assert secret.encode() not in carried
    assert bytes.fromhex(gms_key) not in carried
    for _, data in live.relay.carried:
        for box in packing.packet_in(data).boxes.values():
            with pytest.raises(zlib.error):
                zlib.decompress(box[24:])


def test_a_player_learns_nothing_hidden(live):
    gm, knight, adept = live.gm, live.joins(KNIGHT), live.joins(ADEPT)
    gm.write(key_of(KNIGHT), "gm.notes", "A bastard of the duke")
    gm.add_npc(key=live.key, line="Assassin")
    gm.add_line(key=live.key, text="The guide sold them", private=True)
    live.gm_moves(knight, "roll_check", trait="attribute:perception", difficulty="Fair")
    adept.move("spend", cost=3, kind="magic", cause="Compulsion")
    adept.move("add_modifier", name="Merasha", value=-1)
    live.settle()

    known = readable_by(knight, live) + json.dumps(knight.shared.texts)
    assert "Adept" in known
    for secret in ("bastard", "Assassin", "sold them", "Merasha"):
        assert secret not in known
    assert knight.character.play.log == ()
    (companion,) = knight.side.membership.party
    assert (companion.name, companion.status) == ("Adept", "Fit")
    assert "Compulsion" not in readable_by(knight, live)
    assert "Compulsion" in readable_by(adept, live)


def test_an_npc_is_seen_only_while_shown(live):
    phone = live.joins(KNIGHT)
    live.gm.add_npc(key=live.key, line="Guide")
    for shown in (True, False):
        live.gm.show_npcs(key=live.key, who=[live.gm.named("Guide").id], shown=shown)
        live.settle()
        assert [each.name for each in phone.side.membership.party] == ["Guide"] * shown


def test_a_fudge_point_does_not_bring_a_private_roll_into_the_open(live):
    phone = live.joins(KNIGHT)
    live.gm_moves(phone, "roll_check", trait="skill:sword", difficulty="Good", roll=-1)
    forge(live, phone, with_move(phone, moves.write(Move("improve_roll", ("knight",), {}))))
    live.settle()
    assert (phone.character.play.log, phone.character.play.fudge_points) == ((), 5)


def test_a_device_that_is_asking_or_removed_learns_only_that(live):
    knight, asking = live.joins(KNIGHT), live.asks(PRIEST)
    live.relay.carried.clear()
    live.gm.remove_device(key=live.key, device=knight.tag)
    live.gm_moves(knight, "add_modifier", name="Cursed", value=-1)
    live.gm.app.sync.live.resend()
    live.settle()
    for phone in (knight, asking):
        assert "Cursed" not in readable_by(phone, live)
        assert "Knight" not in readable_by(phone, live)


def test_one_update_by_hand_gives_each_phone_only_its_own_part(apart):
    knight, adept = apart.joins(KNIGHT), apart.joins(ADEPT)
    boxes = offline.packet_in(apart.gm.post().partition(links.POST)[2]).boxes
    own = knight.side.membership
    keys = bytes.fromhex(own.secret), bytes.fromhex(own.gm)
    opened = {key for key, box in boxes.items() if knight.device.wire.open(box, *keys)}
    assert (set(boxes), opened) == ({own.key, adept.side.membership.key}, {own.key})


def test_private_keys_are_in_no_file_but_the_backup(apart):
    phone = apart.joins(KNIGHT)
    gm, secret = apart.gm, apart.gm.side.host.secret
    invitation = zlib.decompress(links.from_base64(apart.invitation.removeprefix(links.JOIN))).decode()
    assert secret not in gm.file_of(apart.key) + gm.file_of(key_of(KNIGHT)) + invitation + markdown(gm)
    assert phone.side.membership.secret not in phone.file_of(key_of(KNIGHT)) + phone.file_of(apart.key)
    assert secret in gm.backup()


@pytest.mark.parametrize(
    "move",
    [
        Move("spend", ("priest",), {"cost": 1}),
        Move("spend", ("knight", "priest"), {"cost": 1}),
        Move("award", ("knight",), {"experience": 99}),
        Move("raise_trait", ("knight",), {"trait": "skill:sword", "free": True}),
        Move("strike", ("knight",), {"target": "priest", "verdict": "mortal"}),
        Move("set_clock", ("knight",), {"day": 9, "hour": 1}),
        Move("spend", ("knight",), {"cost": "much"}),
        Move("no_such_move", ("knight",), {}),
    ],
    ids=str,
)
def test_a_player_makes_only_a_players_moves_with_their_own_character(apart, move):
    phone, _ = apart.joins(KNIGHT), apart.joins(PRIEST)
    before = apart.gm.everything
    forge(apart, phone, with_move(phone, {"move": move.name, "who": move.who, "arguments": move.arguments}))
    assert apart.gm.everything == before
    assert len(apart.gm.side.member(phone.tag).declined) == 1


def test_the_forger_can_make_an_honest_move(apart):
    phone = apart.joins(KNIGHT)
    forge(apart, phone, with_move(phone, {"move": "spend", "who": ["knight"], "arguments": {"cost": 1}}))
    assert apart.at_the_table(phone).play.stamina_marked == 1


def test_a_seated_phone_cannot_rewrite_another_character_or_its_own_play(apart):
    phone, _ = apart.joins(KNIGHT), apart.joins(PRIEST)
    before, later = apart.gm.everything, {"name": {"forger": 99}}
    forge(apart, phone, partial(replace, character="priest", papers={"name": "Fool", "history": later}))
    forge(apart, phone, partial(replace, brought={"play": {"fudge_points": 99}}))
    assert apart.gm.everything == before


def test_a_player_cannot_approve_their_own_sheet(party):
    phone = party.joins(KNIGHT)
    phone.attempt("give_verdict", character=key_of(KNIGHT), papers=["sheet"], status="approved")
    review = phone.character.review
    approved = review.with_verdict("sheet", replace(review.sheet, status="approved"))
    phone.save("", [replace(phone.character, review=approved)])
    party.exchange(phone)
    assert party.at_the_table(phone).review.sheet.status != "approved"
    party.assert_agreed(phone)


def unchanged_by(device, messages):
    (line,), before = device.lines, dict(device.shared.texts)
    for topic, data in messages:
        device.hear(line, (topic, data, False))
    return device.shared.texts == before


def test_replayed_reflected_and_foreign_messages_change_nothing(live):
    knight, priest, elsewhere = live.joins(KNIGHT), live.joins(PRIEST), Party(seed=100)
    elsewhere.joins(KNIGHT).move("spend", cost=3)
    for _ in range(2):
        knight.move("spend", cost=1)
        live.settle()
    posts = [data for _, data in (*live.relay.carried, *elsewhere.relay.carried)]
    topics = {topic for topic, _ in live.relay.carried}
    flipped = [{b"L": b"U", b"U": b"L"}[data[:1]] + data[1:] for data in posts]
    for device in (live.gm, knight, priest):
        assert unchanged_by(device, [(topic, data) for topic in topics for data in (*posts, *flipped)])


def test_a_damaged_message_changes_nothing(live):
    phone, rng = live.joins(KNIGHT), Random(1)
    phone.move("spend", cost=1)
    topic, data = live.relay.carried[-1]
    # X25519 ignores the last bit of a public key.
    flips = [
        data[:at] + bytes([data[at] ^ (1 << rng.randrange(7))]) + data[at + 1 :] for at in range(len(data))
    ]
    cuts = [data[:length] for length in range(len(data))]
    assert unchanged_by(live.gm, [(topic, each) for each in (*flips, *cuts, rng.randbytes(MOST_SEALED * 2))])
    assert not unchanged_by(live.gm, [(topic, data)])


def _letter(**fields):
    return {"format": "second-wind-letter", "version": VERSION, "serial": 10**14, **fields}


@pytest.mark.parametrize(
    "plain",
    [
        b"",
        zlib.compress(b"[]"),
        zlib.compress(b"[" * 100_000),
        zlib.compress(b" " * 50_000_000),
        _letter(moves=[{"writer": "w", "number": n} for n in range(MOST_MOVES + 1)]),
        _letter(moves=[{"writer": "w", "number": -1}]),
        _letter(moves={"writer": 1}),
        _letter(player="x" * 100_000),
        _letter(character="knight", papers={"build": {"age": "old"}}),
        _letter(character="knight", papers={"history": []}),
        _letter(version=99),
    ],
    ids=range(11),
)
def test_a_well_sealed_letter_is_still_checked_like_a_file(live, plain):
    phone = live.joins(KNIGHT)
    own = phone.side.membership

    def posted(plain):
        if isinstance(plain, dict):
            plain = zlib.compress(json.dumps(plain | {"between": packing.between(own.gm, own.key)}).encode())
        box = phone.device.wire.seal(plain, bytes.fromhex(own.secret), bytes.fromhex(own.gm))
        return [(f"letter/{tag_of(own.key)}", bytes(Packet("letter", phone.side.room, {own.key: box})))]

    assert unchanged_by(live.gm, posted(plain))
    assert not unchanged_by(live.gm, posted(_letter(character="knight")))


def test_a_player_cannot_put_the_table_to_sleep(apart):
    forge(apart, apart.joins(KNIGHT), partial(replace, reign=HostEpoch(10**14, "ab" * 32)))
    assert not apart.gm.side.host.dormant
