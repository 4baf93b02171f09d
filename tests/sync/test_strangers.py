"""What a device can do before the GM admits it, and what an invitation is worth."""

from dataclasses import replace
from random import Random

import pytest

from secondwind.app.navigation import address_of
from secondwind.files import links
from secondwind.files.records import key_of
from secondwind.sync.gm import MOST_ASKING
from secondwind.sync.protocol import offline, packing
from secondwind.sync.protocol.packing import Packet
from secondwind.sync.protocol.records import MOST_ASKED
from tests.games.deryni.fighters import KNIGHT, PRIEST
from tests.party import Device
from tests.ui.user import User

LONG_WINDED = replace(PRIEST, kit=replace(PRIEST.kit, notes=Random(1).randbytes(9000).hex()))


def about_to_ask(party, invitation=None, character=None):
    phone = Device(party)
    phone.save("", [character] if character else [])
    phone.go(address=invitation or party.invitation)
    phone.join(character=key_of(character) if character else "handed", live=False)
    return phone


def sent(party, phone, **changes):
    side = phone.side
    post = phone.app.sync.tables.sealed(side, {side.membership.key: replace(side.letter(), **changes)})
    return party.gm.attempt("import_text", text=offline.packet_address(post))


@pytest.mark.parametrize("secret", ["", "ab" * 16])
def test_the_gms_key_is_no_invitation_without_its_secret(apart, secret):
    phone, before = about_to_ask(apart), dict(apart.gm.shared.texts)
    assert sent(apart, phone, invitation=secret).tone == "refused"
    assert apart.gm.side.members == []
    assert apart.gm.shared.texts.keys() == before.keys()


def test_a_letter_counts_only_between_the_two_keys_that_it_names(apart):
    phone, other = about_to_ask(apart), about_to_ask(apart)
    own = phone.side.membership

    def naming(key):
        letter = replace(phone.side.letter(), serial=1, between=packing.between(own.gm, key))
        box = phone.device.wire.seal(packing.packed(letter), bytes.fromhex(own.secret), bytes.fromhex(own.gm))
        post = Packet("letter", phone.side.room, {own.key: box})
        return apart.gm.attempt("import_text", text=offline.packet_address(post)).text

    assert "seal is broken" in naming(other.side.membership.key)
    assert naming(own.key) == "A player asks to join"


def test_a_closed_invitation_lets_nobody_new_ask_and_a_new_one_does(apart):
    seated, asking, late = apart.joins(KNIGHT), apart.asks(), about_to_ask(apart)
    apart.gm.go(address=address_of(apart.key, "players"))
    gm = User(apart.gm)
    gm.tap("Close it")
    assert "the invitation is closed" in sent(apart, late).text
    gm.tap("Show a new invitation…")
    assert "has been replaced" in sent(apart, late).text

    apart.joins("handed", late)
    apart.gm.admit(key=apart.key, device=asking.tag)
    seated.move("spend", cost=1)
    apart.by_hand(seated)
    assert apart.at_the_table(seated).play.stamina_marked == 1


def test_replacing_an_open_invitation_frees_the_places_of_those_who_ask(apart):
    for _ in range(MOST_ASKING):
        sent(apart, about_to_ask(apart))
    apart.gm.replace_invitation(key=apart.key)
    assert apart.joins(KNIGHT).side.membership.in_step


def test_a_removed_device_cannot_ask_again_with_the_invitation_that_it_has(party):
    invitation, phone = party.invitation, party.joins(KNIGHT)
    party.gm.remove_device(key=party.key, device=phone.tag)
    assert "has been replaced" in sent(party, about_to_ask(party, invitation)).text
    assert party.gm.side.members_with("asking") == []


@pytest.mark.parametrize("admitted", [False, True])
def test_one_devices_serials_never_stop_anothers_updates(apart, admitted):
    phone, stranger = apart.joins(KNIGHT), apart.joins() if admitted else about_to_ask(apart)
    assert sent(apart, stranger, heard=10**15).tone != "refused"
    assert (apart.gm.side.member(stranger.tag).seen > 0) == admitted
    for marked in (1, 2):
        apart.gm_moves(phone, "spend", cost=1)
        apart.by_hand(phone)
        assert phone.character.play.stamina_marked == marked


def test_all_who_ask_cost_little_storage_together(apart):
    before = apart.gm.shared.used
    for _ in range(MOST_ASKING):
        phone = about_to_ask(apart)
        brought = {"play": {"padding": "x" * 900_000}}
        assert sent(apart, phone, character="priest", brought=brought).tone != "refused"
    assert apart.gm.shared.used - before < MOST_ASKED


def test_asking_and_leaving_leaves_nothing_stored(apart):
    phone = about_to_ask(apart)
    sent(apart, phone)
    sent(apart, phone, leaving=True)
    assert apart.gm.side.members == []


def test_a_phone_whose_serials_were_used_up_gets_updates_again(apart):
    phone = apart.joins(KNIGHT)
    phone.side.store(heard=10**15)
    apart.gm.side.store(replace(apart.gm.side.member(phone.tag), seen=10**15))
    phone, apart.gm = phone.reloaded(), apart.gm.reloaded()
    apart.gm_moves(phone, "spend", cost=1)
    apart.by_hand(phone)
    assert phone.character.play.stamina_marked == 1


def test_a_request_that_is_long_in_any_other_way_is_refused(apart):
    assert sent(apart, about_to_ask(apart), acknowledged={"w" * MOST_ASKED: 1}).tone == "refused"
    assert apart.gm.side.members == []


@pytest.mark.parametrize("reloads", [False, True])
def test_a_long_character_joins_by_hand_with_one_letter(apart, reloads):
    phone = about_to_ask(apart, character=LONG_WINDED)
    letter = phone.post()
    apart.gm.import_text(text=letter)
    assert LONG_WINDED.kit.notes not in "".join(apart.gm.shared.texts.values())
    if reloads:
        apart.gm = apart.gm.reloaded()
        apart.gm.import_text(text=letter)
    apart.gm.admit(key=apart.key, device=phone.tag)
    assert apart.at_the_table(phone).kit.notes == LONG_WINDED.kit.notes


def test_an_invitation_with_the_campaigns_id_and_another_key_changes_nothing(apart):
    phone = apart.joins(KNIGHT)
    phone.move("spend", cost=1)
    membership, (_, key) = phone.side.membership, phone.app.sync.tables.new_keys()
    phone.go(address=offline.invitation_address(apart.gm.side.campaign, key, (), "ab" * 16))
    assert "not from the GM whose table" in User(phone).view.text
    assert phone.attempt("join", character=key_of(KNIGHT), live=False).tone == "refused"
    assert phone.side.membership == membership


def test_both_screens_show_one_mark_which_the_public_keys_do_not_give(apart):
    phone, address = apart.asks(), address_of(apart.key, "players")
    mark = phone.view_of(address).mark
    assert [each.mark for each in apart.gm.view_of(address).asking] == [mark]
    own = phone.side.membership
    assert len(mark) == 9
    assert mark.replace(" ", "").lower() not in own.key + own.gm + phone.side.room


def test_an_invitation_leaves_out_the_marks_of_single_entries(apart):
    campaign = replace(apart.gm.side.campaign, history={"rules": {"a": 1}, "rules/skills/sword": {"a": 1}})
    address = offline.invitation_address(campaign, apart.gm.side.host.key, (), "")
    assert list(offline.invitation_in(address.removeprefix(links.JOIN))[0].campaign["history"]) == ["rules"]


def test_a_newer_letter_tells_the_gm_to_update_until_the_two_agree(live, monkeypatch):
    phone = live.joins(KNIGHT)
    with monkeypatch.context() as patch:
        patch.setattr(packing, "with_header", lambda kind, fields: {"format": kind, "version": 99, **fields})
        phone.move("spend", cost=1)
    live.settle()
    assert "A player's device has a newer Second Wind. Update the app here" in User(live.gm).view.text
    phone.move("spend", cost=1)
    live.settle()
    assert "Update the app" not in User(live.gm).view.text
    assert live.at_the_table(phone).play.stamina_marked == 2
