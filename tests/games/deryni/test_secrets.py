"""What a player may do at a shared table, and what the others get to know."""

from dataclasses import replace

import pytest

from secondwind.core.move import Move
from secondwind.fudge.check import Check
from secondwind.fudge.ladder import Level
from secondwind.games.deryni import events as e
from secondwind.games.deryni import players, telling
from secondwind.games.deryni.fighting import events as fight
from secondwind.games.deryni.fighting.blow import Blow
from tests.games.deryni.fighters import BANDIT, KNIGHT, PRIEST, fighter
from tests.playing import after, do, table_after

PARTY = [KNIGHT, PRIEST, BANDIT]
SWORD, COMPULSION = Check("Sword", Level.FAIR), Check("Compulsion", Level.FAIR, arcane=True)


def move(name, **arguments):
    return Move(name, ("knight",), arguments)


def test_a_player_may_buy_a_level_and_only_the_gm_may_grant_one():
    bought = move("raise_trait", trait="skill:sword")
    assert players.as_a_players(bought) == bought
    assert players.as_a_players(move("raise_trait", trait="skill:sword", free=True)) is None


def test_a_move_takes_time_by_its_nature_or_by_its_minutes():
    moves = [move("sleep"), move("ritual", cost=2, minutes=30), move("ritual", cost=2)]
    assert list(map(players.takes_time, moves)) == [True, True, False]


def test_a_fighter_who_is_back_from_a_phone_is_in_the_round_of_the_others():
    table = table_after(PARTY, do.start_combat(), do.end_round(1))
    ahead = after(table.seated("knight"), do.end_round(2))
    assert players.back_at(table.with_characters([ahead]), ahead).round == 2
    assert players.back_at(table, KNIGHT).round == 0
    assert players.back_at(table_after([ahead]), ahead).round == 3


@pytest.mark.parametrize(
    ("steps", "seen"),
    [
        ([], "Fit"),
        ([do.spend(8, "magic"), do.add_modifier(-1, "Merasha")], "Fit"),
        ([do.spend(2), do.mark_wound("hurt")], "Tired, Hurt"),
        ([do.spend(4), do.pass_out()], "Passed out"),
        ([do.mark_wound("mortal")], "Dying"),
    ],
)
def test_the_others_see_a_condition_and_never_power_or_a_modifier(steps, seen):
    assert players.outward(after(fighter("adept", power="Fair"), *steps)) == seen


@pytest.mark.parametrize(("target", "met"), [("knight", True), ("wolf", False)])
def test_an_npc_has_met_the_party_only_by_facing_one_of_it(target, met):
    table = table_after([*PARTY, fighter("wolf", npc=True)], do.start_combat())
    assert not players.has_met_the_party(table, table.seated("bandit"))
    table = do.strike(target, roll=0, their_roll=0, who="bandit")(table)
    assert players.has_met_the_party(table, table.seated("bandit")) is met


def test_it_is_somebodys_go_only_in_a_round_that_is_not_over():
    assert players.whose_go(table_after(PARTY)) == ("", "")
    table = table_after(PARTY, do.start_combat())
    assert players.whose_go(table) == ("Round 1", "knight")
    assert players.whose_go(do.pass_go()(table)) == ("Round 1", "")


@pytest.mark.parametrize(
    ("attack", "defence", "public"),
    [(SWORD, SWORD, True), (SWORD, None, True), (COMPULSION, SWORD, False), (SWORD, COMPULSION, False)],
)
def test_a_blow_is_a_secret_if_either_side_used_a_deryni_skill(attack, defence, public):
    assert telling.is_public(fight.Struck("A", "B", "a", "b", Blow(attack, defence))) is public


def test_a_roll_for_a_power_is_a_secret_even_if_its_skill_is_open_to_humans():
    rolled = e.Checked(Check("Meditation", Level.FAIR), 0, Level.FAIR)
    assert telling.is_public(rolled)
    assert not telling.is_public(replace(rolled, purpose="Scrying"))


def test_the_players_are_not_told_how_long_someone_lay_unconscious():
    assert telling.gist(e.Rested("out", 60)) == telling.gist(e.Rested("out", 300)) != ""


@pytest.mark.parametrize(("their_roll", "outcome"), [(-1, "passed"), (0, "tied"), (1, "failed")])
def test_an_opposed_roll_is_won_tied_or_lost(their_roll, outcome):
    assert telling.outcome(e.Contested(SWORD, 1, Level.GOOD, their_roll)) == outcome


def test_a_death_test_is_told_as_it_went():
    tests = (fight.Tested("death", SWORD, roll, Level.GOOD) for roll in (1, 0))
    assert list(map(telling.outcome, tests)) == ["passed", "failed"]


def test_a_fights_wounds_are_those_that_luck_did_not_take_back():
    happened = [
        fight.WoundChanged("luck", "Scratch"),
        fight.Wounded("Hurt"),
        fight.Wounded("Critical"),
        fight.WoundChanged("luck", "Critical"),
        fight.WoundChanged("healing", "Hurt"),
    ]
    assert telling.hurts(happened) == ["Hurt"]
