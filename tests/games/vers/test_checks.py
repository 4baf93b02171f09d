"""What goes into a roll, and what the players are told of it."""

import pytest

from secondwind.core.move import Move
from secondwind.games.vers import players, rolling, telling
from secondwind.games.vers.build import Ability
from secondwind.games.vers.check import Check
from secondwind.games.vers.events import Acted, Rolled, Suffered
from tests.playing import after, do, table_after
from tests.support import vers


def swordsman(id, attribute):
    return vers(id=id, skills=[{"name": "Sword", "rank": 1, "attribute": attribute}])


def test_each_rolls_a_skill_with_their_own_attribute_or_else_with_the_others():
    party = [swordsman("ann", ""), swordsman("bob", "agility"), swordsman("cur", "strength")]
    checks = rolling.checks(party, "", "Sword")
    assert [each.attribute for each in checks.values()] == ["agility", "agility", "strength"]
    assert [each.target for each in checks.values()] == [11, 11, 11]


def test_an_action_has_a_roll_only_if_it_names_one():
    assert rolling.check_for(vers(), Ability("Run")) is None
    assert rolling.check_for(vers(agility=2), Ability("Leap", attribute="agility")).target == 12


def test_the_penalty_is_the_sum_of_the_conditions():
    ann = vers(play={"conditions": {"grazed": 3, "wounded": 2, "disoriented": 1}})
    assert rolling.penalty(rolling.check(ann, "logic", "")) == -4


@pytest.mark.parametrize(
    ("limit", "surcharge", "charged"), [("flat", 1, True), ("flat", 0, False), ("attribute", 1, False)]
)
def test_there_is_a_surcharge_only_under_the_flat_limit(limit, surcharge, charged):
    assert vers(options={"turn_limit": limit, "surcharge": surcharge}).pool("fatigue").surcharged is charged


def test_a_players_breather_waits_for_the_table_to_end_the_turn():
    allowed = players.as_a_players(Move("breather", ("ann",), {"waits": False}))
    ann = after(vers(), do.breather(**allowed.arguments))
    assert (ann.play.breather, ann.play.moment.turn) == (True, 1)


def test_no_npc_is_shown_until_the_gm_says_so():
    assert not players.has_met_the_party(table_after([vers()]), vers(id="wolf"))


def test_a_roll_is_told_by_its_traits_and_passes_at_its_target():
    rolls = [Rolled(Check("agility", 2), total) for total in (12, 13)]
    assert list(map(telling.outcome, rolls)) == ["passed", "failed"]
    assert telling.gist(rolls[0]) == "Agility"
    assert telling.gist(Rolled(Check(), 10))


def test_a_push_counts_among_a_fights_hurts():
    happened = [Suffered("grazed"), Acted("Jab", "fatigue", 1, 0), Acted("Bolt", "energy", 3, 0, push=2)]
    assert telling.hurts(happened) == ["Grazed", "Flustered"]
    assert telling.deed(happened) == happened[0]
