"""What goes into a roll, and what the players are told of it."""

from dataclasses import replace

import pytest

from secondwind.core.event import injuries
from secondwind.core.move import Move
from secondwind.games.vers import VERS, dice_rolls
from secondwind.games.vers.actions import Acted
from secondwind.games.vers.build import Ability
from secondwind.games.vers.check import Check
from secondwind.games.vers.condition_moves import Suffered
from secondwind.games.vers.dice_rolls import Rolled
from tests.playing import after, do, table_after
from tests.support import vers


def swordsman(id, attribute):
    return vers(id=id, skills=[{"name": "Sword", "rank": 1, "attribute": attribute}])


def test_each_rolls_a_skill_with_their_own_attribute_or_else_with_the_others():
    party = [swordsman("ann", ""), swordsman("bob", "agility"), swordsman("cur", "strength")]
    checks = dice_rolls.checks(party, "", "Sword")
    assert [each.attribute for each in checks.values()] == ["agility", "agility", "strength"]
    assert [each.target for each in checks.values()] == [11, 11, 11]


def test_an_action_has_a_roll_only_if_it_names_one():
    assert dice_rolls.check_for(vers(), Ability("Run")) is None
    assert dice_rolls.check_for(vers(agility=2), Ability("Leap", attribute="agility")).target == 12


def test_the_penalty_is_the_sum_of_the_conditions():
    ann = vers(play={"conditions": {"grazed": 3, "wounded": 2, "disoriented": 1}})
    assert dice_rolls.penalty(dice_rolls.check(ann, "logic", "")) == -4


@pytest.mark.parametrize(
    ("limit", "surcharge", "charged"), [("flat", 1, True), ("flat", 0, False), ("attribute", 1, False)]
)
def test_there_is_a_surcharge_only_under_the_flat_limit(limit, surcharge, charged):
    assert vers(options={"turn_limit": limit, "surcharge": surcharge}).pool("fatigue").surcharged is charged


def test_a_players_breather_waits_for_the_table_to_end_the_turn():
    allowed = VERS.as_made_by_a_player(Move("breather", ("ann",), {"waits": False}))
    ann = after(vers(), do.breather(**allowed.arguments))
    assert (ann.play.breather, ann.play.moment.turn) == (True, 1)


def test_no_npc_is_shown_until_the_gm_says_so():
    assert not table_after([vers()]).is_seen(replace(vers(id="wolf"), npc=True))


def test_a_roll_is_told_by_its_traits_and_passes_at_its_target():
    rolls = [Rolled(Check("agility", 2), total=total) for total in (12, 13)]
    assert [each.roll_outcome for each in rolls] == ["passed", "failed"]
    assert rolls[0].public_sentence() == "Agility"
    assert Rolled(Check(), total=10).public_sentence()


def test_a_push_counts_among_a_fights_hurts():
    happened = [Suffered("grazed"), Acted("Jab", "fatigue", 1, 0), Acted("Bolt", "energy", 3, 0, push=2)]
    assert injuries(happened) == ["Grazed", "Flustered"]
    assert happened[0].as_it_ended(happened[1:]) == happened[0]
