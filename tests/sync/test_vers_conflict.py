"""VERS attacks, defences, stunts and Momentum from a joined phone."""

import pytest

from tests.games.vers.conflict import held, hero
from tests.party import Party
from tests.sync.together import Bridge, attempt, feed, unread
from tests.ui.user import User


@pytest.fixture
def bridge():
    return Bridge()


def test_an_attack_and_its_stunt_come_from_the_phone_and_all_see_only_how_it_ended(bridge):
    bridge.tap(bridge.ann, "Attack…", "8")
    assert (held(bridge.orc), bridge.ann.character.pool("fatigue").available) == ({"wounded": 1}, 11)
    assert "Stunt…" not in User(bridge.bo).view.text
    bridge.tap(bridge.ann, "Stunt…", "Help an ally")
    assert feed(bridge.bo) == ["Ann hits Orc by 4: Grazed, +2 for Bo"]
    assert "+2 on the next attack" in User(bridge.bo).view.text
    bridge.check()


def test_a_change_that_is_sent_twice_counts_once(bridge):
    bridge.tap(bridge.ann, "Attack…", "8")
    for _ in range(2):
        attempt(bridge.ann, "change_at_table", headline="Ann hits Orc by 4: Wounded", way="push")
        bridge.party.settle()
    assert feed(bridge.ann) == ["Ann hits Orc by 4: Wounded, a push of 1 m"]
    assert "can no longer be changed" in unread(bridge.ann)


def test_a_player_defends_on_her_phone_and_spends_momentum_on_the_result(bridge):
    bridge.orc_attacks()
    bridge.check()
    assert "Defend against Orc" in User(bridge.ann).view.text
    bridge.tap(bridge.ann, "Own dice", "16")
    assert held(bridge.ann.character) == {"impaired": 1}
    bridge.tap(bridge.ann, "Momentum…", "Succeed by 3")
    assert (held(bridge.ann.character), bridge.ann.character.momentum) == ({}, 5)
    bridge.check()


def test_a_parry_is_one_tap_and_the_gms_undo_takes_back_its_cost_too(bridge):
    bridge.orc_attacks()
    bridge.tap(bridge.ann, "Parry")
    assert bridge.ann.character.pool("fatigue").available == 11
    bridge.tap(bridge.gm, "Undo")
    assert (bridge.ann.character.pool("fatigue").available, held(bridge.ann.character)) == (12, {})
    assert "Defend against Orc" in User(bridge.ann).view.text


@pytest.mark.parametrize("move", ["strike", "give_momentum", "back_in"])
def test_what_is_the_gms_is_refused_to_a_phone(bridge, move):
    assert "for the GM to do" in attempt(bridge.ann, move, target="bo")


def test_momentum_that_is_spent_and_given_back_apart_adds_up():
    party = Party("vers", live=False)
    phone = party.joins(hero(play={"momentum_spent": 2}))
    phone.move("roll", attribute="logic", total=17)
    phone.move("change_roll", way="talent")
    party.gm_moves(phone, "give_momentum")
    party.by_hand(phone)
    party.rule_on(phone)
    party.by_hand(phone)
    assert phone.character.momentum == party.at_the_table(phone).momentum == 4
