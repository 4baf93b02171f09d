"""A game has the moves and the hooks of the mechanics that it lists, and no others."""

import re
from pathlib import Path

import pytest

from secondwind import fudge, mechanics
from secondwind.core.announcement import announcement
from secondwind.core.game import Game
from secondwind.core.move import Move
from secondwind.core.table import Table
from secondwind.fudge.ladder import Level
from secondwind.mechanics import clock
from tests.games.toy import TOY, ToyCharacter


def played(*moves):
    ann, bob = ToyCharacter(id="ann", name="Ann"), ToyCharacter(id="bob", name="Bob")
    table, said = Table(ann.play.moment, (ann, bob), frozenset()), []
    for move in moves:
        result = TOY.make(move, table)
        table = result.table
        said.append(announcement(TOY, result).text)
    return table, said


def test_a_toy_game_plays_with_the_clock_turns_and_fudge_dice():
    both, check = ("ann", "bob"), {"trait": "attribute:wits", "difficulty": Level.GOOD}
    table, said = played(
        Move("start_combat", both),
        Move("roll_check", ("ann",), check, dice=(1, 1, 0, -1)),
        Move("pass_go", ("ann",)),
        Move("end_round", (), {"number": 1}),
        Move("end_combat", both, {"minutes": 5}),
        Move("pass_days", both, {"days": 2}),
    )
    assert said[1:4] == [
        "Ann: Success against Good: Fair Wits, dice +1 = Good",
        "Round 1: Bob is next",
        "Round 2: Ann is next",
    ]
    assert [(each.now, each.round) for each in table.characters] == [("Day 3, 08:05", 0)] * 2


def test_an_opposed_roll_takes_the_dice_of_its_game():
    _, said = played(
        Move("roll_opposed", ("ann",), {"trait": "attribute:wits", "opponent": 0}, (1,) * 4 + (0,) * 4)
    )
    assert said[0].startswith("Ann: Wins by 4")


def test_a_game_has_no_move_of_a_mechanic_that_it_does_not_list():
    assert {"spend", "add_modifier", "strike"}.isdisjoint(TOY.moves)


def test_two_moves_of_one_name_are_an_error():
    with pytest.raises(AssertionError, match="two of wait"):
        Game(ToyCharacter, (clock, clock))


def test_only_the_gm_makes_a_move_that_is_not_marked_for_players():
    assert TOY.as_made_by_a_player(Move("set_clock", ("ann",))) is None
    assert TOY.as_made_by_a_player(Move("wait", ("ann",))) == Move("wait", ("ann",))


def test_plain_fudge_and_the_mechanics_know_nothing_of_deryni():
    sources = [path for each in (fudge, mechanics) for path in Path(each.__file__).parent.rglob("*.py")]
    assert len(sources) > 20
    assert [path.name for path in sources if re.search("(?i)deryni|blood", path.read_text("utf-8"))] == []
