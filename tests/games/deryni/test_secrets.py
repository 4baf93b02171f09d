"""What a player may do at a shared table, and what the others get to know."""

from dataclasses import replace

import pytest

from secondwind.core.event import injuries
from secondwind.core.move import Move
from secondwind.fudge import rolls
from secondwind.fudge.attacks import striking
from secondwind.fudge.attacks.blow import Blow
from secondwind.fudge.check import Check
from secondwind.fudge.fatigue import resting
from secondwind.fudge.ladder import Level
from secondwind.games.deryni import DERYNI
from secondwind.games.deryni.wounds import mending, survival
from secondwind.mechanics import turns
from tests.games.deryni.fighters import BANDIT, KNIGHT, PRIEST, fighter
from tests.playing import after, do, table_after

PARTY = [KNIGHT, PRIEST, BANDIT]
SWORD, COMPULSION = Check("Sword", Level.FAIR), Check("Compulsion", Level.FAIR, arcane=True)


def move(name, **arguments):
    return Move(name, ("knight",), arguments)


def test_a_player_may_buy_a_level_and_only_the_gm_may_grant_one():
    bought = move("raise_trait", trait="skill:sword")
    assert DERYNI.as_made_by_a_player(bought) == bought
    assert DERYNI.as_made_by_a_player(move("raise_trait", trait="skill:sword", free=True)) is None


def test_a_move_takes_time_by_its_nature_or_by_its_minutes():
    moves = [move("sleep"), move("ritual", cost=2, minutes=30), move("ritual", cost=2)]
    assert list(map(DERYNI.takes_time, moves)) == [True, True, False]


def test_a_fighter_who_is_back_from_a_phone_is_in_the_round_of_the_others():
    table = table_after(PARTY, do.start_combat(), do.end_round(1))
    ahead = after(table.seated("knight"), do.end_round(2))
    assert turns.back_at(table.with_characters([ahead]), ahead).round == 2
    assert turns.back_at(table, KNIGHT).round == 0
    assert turns.back_at(table_after([ahead]), ahead).round == 3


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
    assert after(fighter("adept", power="Fair"), *steps).visible_status == seen


@pytest.mark.parametrize(("target", "met"), [("knight", True), ("wolf", False)])
def test_an_npc_has_met_the_party_only_by_facing_one_of_it(target, met):
    table = table_after([*PARTY, fighter("wolf", npc=True)], do.start_combat())
    assert not table.is_seen(table.seated("bandit"))
    table = do.strike(target, roll=0, their_roll=0, who="bandit")(table)
    assert table.is_seen(table.seated("bandit")) is met


def test_it_is_somebodys_go_only_in_a_round_that_is_not_over():
    assert turns.whose_go(table_after(PARTY)) == ("", "")
    table = table_after(PARTY, do.start_combat())
    assert turns.whose_go(table) == ("Round 1", "knight")
    assert turns.whose_go(do.pass_go()(table)) == ("Round 1", "")


@pytest.mark.parametrize(
    ("attack", "defence", "public"),
    [(SWORD, SWORD, True), (SWORD, None, True), (COMPULSION, SWORD, False), (SWORD, COMPULSION, False)],
)
def test_a_blow_is_a_secret_if_either_side_used_a_deryni_skill(attack, defence, public):
    assert striking.Struck("A", "B", "a", "b", Blow(attack, defence)).is_public is public


def test_a_roll_for_a_power_is_a_secret_even_if_its_skill_is_open_to_humans():
    rolled = rolls.Checked(Check("Meditation", Level.FAIR), 0, Level.FAIR)
    assert rolled.is_public
    assert not replace(rolled, purpose="Scrying").is_public


def test_the_players_are_not_told_how_long_someone_lay_unconscious():
    assert resting.Rested("out", 60).public_sentence() == resting.Rested("out", 300).public_sentence() != ""


@pytest.mark.parametrize(("their_roll", "outcome"), [(-1, "passed"), (0, "tied"), (1, "failed")])
def test_an_opposed_roll_is_won_tied_or_lost(their_roll, outcome):
    assert rolls.Contested(SWORD, 1, Level.GOOD, their_roll).roll_outcome == outcome


def test_a_death_test_is_told_as_it_went():
    tests = (survival.Tested("death", SWORD, roll, Level.GOOD) for roll in (1, 0))
    assert [each.roll_outcome for each in tests] == ["passed", "failed"]


def test_a_fights_wounds_are_those_that_luck_did_not_take_back():
    happened = [
        mending.WoundChanged("luck", "Scratch"),
        mending.Wounded("Hurt"),
        mending.Wounded("Critical"),
        mending.WoundChanged("luck", "Critical"),
        mending.WoundChanged("healing", "Hurt"),
    ]
    assert injuries(happened) == ["Hurt"]
