"""Plain Fudge's exchanges between phones and the GM's table."""

import pytest

from secondwind.mechanics import requests
from tests.sync.together import Mill


@pytest.fixture
def mill():
    return Mill(live=True)


@pytest.mark.parametrize("live", [True, False])
def test_an_attack_from_a_phone_is_two_taps(live):
    mill = Mill(live)
    mill.tap(mill.aldo, "Attack…", "+2")
    assert mill.wounds() == {"Giant": ["hurt"]}


def test_a_lost_exchange_wounds_the_attacker_who_can_then_spend_a_fudge_point(mill):
    mill.tap(mill.aldo, "Attack…", "−3")
    assert mill.wounds() == {"Aldo": ["very-hurt"]}
    mill.tap(mill.aldo, "Dice +4")
    assert (mill.wounds(), mill.aldo.character.play.fudge_points) == ({"Giant": ["very-hurt"]}, 0)


def test_an_exchange_waits_for_every_phone_in_it_through_a_reload(mill):
    mill.play("strike", who=[mill.giant], target="aldo", joining=["wren"])
    for phone in mill.phones:
        assert mill.wounds() == {}
        (asked,) = requests.waiting(phone.character)
        phone.move("answer", request=asked.id, choice="attack", roll=-4)
        mill.party.exchange(*mill.phones)
        mill.gm = mill.party.gm = mill.gm.reloaded()
    # The giant, at -1 for two foes, beats each by 1, and grazes the first: factor 3, and 2 against all-out.
    assert mill.wounds() == {"Aldo": ["hurt"]}
    assert not any(requests.waiting(each.character) for each in mill.phones)


def test_one_tap_answers_and_the_gm_need_not_wait(mill):
    mill.play("strike", who=[mill.giant], target="aldo")
    mill.tap(mill.aldo, "All-out defence")
    mill.play("strike", who=[mill.giant], target="wren", at_once=True)
    for name in ("Aldo", "Wren"):
        assert [each.tag for each in mill.gm.named(name).play.log].count("plain-exchanged") == 1
    mill.party.assert_agreed(*mill.phones)


def test_a_companion_is_healed_from_a_phone(mill):
    mill.play("mark_wound", who=["wren"], level="very-hurt")
    mill.tap(mill.aldo, "Heal…", "0")
    assert mill.wounds() == {"Wren": ["hurt"]}
