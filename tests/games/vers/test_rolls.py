"""3d6, alone and as part of an action."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from secondwind.core.announcement import announcement
from secondwind.core.event import ROLL, Throw
from secondwind.core.move import Move
from secondwind.core.table import Table
from secondwind.games import GAMES
from secondwind.games.vers import VERS, dice_rolls
from secondwind.games.vers.build import ATTRIBUTES, Ability
from secondwind.games.vers.check import Check, odds
from secondwind.games.vers.conditions import CONDITIONS
from tests.playing import after, all_after, do, log, refusal, said
from tests.support import vers

SWORD = {"name": "Sword", "rank": 1, "attribute": "agility"}
LUNGE = Ability("Lunge", size="complex", skill="sword")
THREE_DICE = 3 @ icepool.d6


def duellist(**more):
    return vers(**{"agility": 2, "strength": -1, "skills": [SWORD], **more})


def announced(characters, name, dice, **arguments):
    ids = tuple(each.id for each in characters)
    table = Table(characters[0].play.moment, tuple(characters), frozenset())
    return announcement(GAMES["vers"], VERS.make(Move(name, ids, arguments, dice), table))


@pytest.mark.parametrize(
    ("total", "outcome"),
    [(3, "Success by 10"), (12, "Success by 1"), (13, "Bare success"), (14, "Failure by 1")],
)
def test_a_roll_succeeds_at_or_under_ten_and_the_ranks(total, outcome):
    rolled = after(duellist(), do.roll(skill="sword", total=total))
    assert said(rolled) == f"{outcome}: rolled {total} against 13 (base 10, Agility +2, Sword +1)"


@pytest.mark.parametrize(
    ("attribute", "skill", "target"),
    [("", "", 10), ("strength", "", 9), ("strength", "sword", 10), ("", "SWORD", 13), ("agility", "bow", 10)],
)
def test_what_is_rolled(attribute, skill, target):
    assert dice_rolls.check(duellist(), attribute, skill).target == target


def test_each_of_the_nine_attributes_can_be_rolled():
    ann = vers(**{name: rank for rank, name in enumerate(ATTRIBUTES)})
    assert [dice_rolls.check(ann, name, "").target for name in ATTRIBUTES] == list(range(10, 19))


def test_conditions_make_it_harder_and_are_named():
    hurt = duellist(play={"conditions": {"disoriented": 1, "grazed": 3, "wounded": 2}})
    assert said(after(hurt, do.roll("agility", modifier=1, dice=(2, 3, 5)))) == (
        "Failure by 1: rolled 10 (2, 3, 5) against 9 "
        "(base 10, Agility +2, Wounded x2 −2, Disoriented −2, modifier +1)"
    )


def test_with_any_conditions_the_target_falls_by_the_penalty():
    ann = duellist()
    for counts in product(*(range(each.slots + 1) if each.penalty else [1] for each in CONDITIONS.values())):
        hurt = ann.with_play(conditions=dict(zip(CONDITIONS, counts, strict=True)))
        _, wounded, impaired, _, _, flustered, disoriented, _, _, shaken, disheartened, _ = counts
        lost = wounded + flustered + shaken + 2 * (impaired + disoriented + disheartened)
        assert dice_rolls.check(hurt, "", "sword").target == 13 - lost == 13 + hurt.penalty


def test_the_odds_of_each_total_agree_with_icepool():
    assert odds() == {total: Fraction(ways, 216) for total, ways in THREE_DICE.items()}


@pytest.mark.parametrize("wounds", [0, 1, 2])
def test_chances_and_degrees_agree_with_icepool_which_adds_the_penalty_to_the_dice(wounds):
    for rank in range(-10, 13):
        check = Check("logic", rank, conditions={"wounded": wounds})
        degrees = 10 + rank - (THREE_DICE + wounds)
        assert check.chance == degrees.probability(">=", 0)
        assert {check.degrees(total): chance for total, chance in odds().items()} == {
            each: Fraction(ways, 216) for each, ways in degrees.items()
        }


def test_a_roll_alone_costs_nothing_and_leaves_the_turn_free():
    rolled = after(duellist(), do.roll(total=9))
    assert rolled.with_play(log=()) == duellist()
    assert rolled.yet_to_act
    assert [each.about for each in rolled.play.log] == [ROLL]


def test_a_logged_roll_keeps_its_sum_when_the_sheet_changes():
    rolled = after(duellist(), do.roll(skill="sword", total=9))
    assert log(replace(rolled, build=vers().build)) == log(rolled)


def test_the_apps_dice_are_three_of_six_sides():
    move, table, rng = Move("roll", ("ann",)), Table.of_one(vers()), Random(1)
    thrown = [VERS.make(move, table, rng).move.dice for _ in range(30)]
    assert {len(each) for each in thrown} == {3}
    assert {face for each in thrown for face in each} == {1, 2, 3, 4, 5, 6}


class TestWithAnAction:
    def test_the_result_is_the_headline_and_a_failure_is_paid_for(self):
        text, news = announced([duellist()], "act", (6, 6, 3), ability=LUNGE)
        assert news.roll.throws() == [Throw("15", ("6", "6", "3"))]
        assert (text, news.roll.headline()) == (
            "Failure by 2: rolled 15 (6, 6, 3) against 13 (base 10, Agility +2, Sword +1). "
            "Lunge: 3 Fatigue (9 left)",
            "Failure by 2",
        )

    def test_a_pushs_condition_counts_only_in_later_rolls(self):
        pushed = after(duellist(), do.correct("fatigue", 0), do.act(LUNGE, push=3, total=13))
        assert log(pushed)[-2].startswith("Bare success: rolled 13 against 13")
        assert said(after(pushed, do.roll(skill="sword", total=13))).startswith("Failure by 2")

    def test_one_who_cannot_pay_does_not_roll(self):
        ann, bo = all_after([duellist(), duellist(id="bo", stamina=0)], do.act(LUNGE, dice=(1,) * 6))
        assert (len(log(ann)), log(bo)) == (2, [])

    @pytest.mark.parametrize(
        ("ability", "told"),
        [
            (Ability(), "Success by 6: rolled 4 against 10"),
            (Ability(skill="forgotten"), "Success by 4: rolled 4 against 8 (base 10, untrained −2)"),
        ],
    )
    def test_an_ability_that_names_nothing_on_the_sheet_is_rolled_only_if_asked(self, ability, told):
        assert len(log(after(duellist(), do.act(ability)))) == 1
        asked = after(duellist(), do.act(ability, with_roll=True, total=4))
        assert log(asked)[0] == told


class TestAGroup:
    def test_each_has_their_own_dice_and_the_bar_has_every_result(self):
        party = [duellist(), vers(id="bo", agility=1), duellist(id="cy", skills=[SWORD | {"id": "x1"}])]
        news = announced(party, "roll", (3, 3, 3, 4, 4, 4, 6, 6, 1), skill="sword")
        assert news.text == "Success: Ann by 4 and Cy by 0. Failure: Bo by 3"

    @pytest.mark.parametrize("step", [do.roll(total=9), do.act(LUNGE, total=9)])
    def test_real_dice_are_not_shared(self, step):
        reason = refusal(all_after, [duellist(), duellist(id="bo")], step)
        assert reason == "Real dice are entered for one character at a time."


def test_an_action_or_a_breather_is_a_characters_go_until_the_turn_ends():
    party = [vers(), vers(id="bo"), vers(id="cy")]
    steps = do.act(Ability(aspect="trivial"), who="ann"), do.breather(who="bo")
    assert [each.yet_to_act for each in all_after(party, *steps)] == [False, False, True]
    assert [each.yet_to_act for each in all_after(party, *steps, do.end_turn())] == [True] * 3
