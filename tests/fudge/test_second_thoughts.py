"""Fudge Points spent once the dice have fallen: +1 then costs 2, and so does passing a test."""

from dataclasses import replace

import pytest

from secondwind.core.entry_refs import refs_of
from secondwind.fudge import fudge_points
from secondwind.fudge.attacks.striking import Struck
from secondwind.fudge.fudge_points import FudgePointsSpent
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.item_points import ItemPointsChanged
from secondwind.games.deryni.wounds import survival
from secondwind.games.deryni.wounds.mending import WoundChanged
from secondwind.games.deryni.wounds.survival import SettledWithoutDice
from secondwind.mechanics.open_rolls import open_roll
from tests.games.deryni.fighters import fighter, wounds
from tests.logs import events
from tests.playing import after, all_after, do, refusal, table_after

# With equal dice they tie, and a blow's damage is its degree + 1.
ANN, BOB = (fighter(id, points=10, skills={"Sword": "Fair", "Dodge": "Fair"}) for id in ("ann", "bob"))


def blow(roll, their_roll=0, **more):
    return do.strike("bob", roll=roll, their_roll=their_roll, who="ann", **more)


def who_may_pay(*steps, party=(ANN, BOB)):
    table = table_after(party, *steps)
    return [each.id for each in table.characters if open_roll(table, each)]


@pytest.mark.parametrize(
    ("struck", "payers"),
    [
        pytest.param(blow(1), ["ann", "bob"], id="a wound"),
        pytest.param(blow(0), ["ann"], id="a miss"),
        pytest.param(blow(0, defence="-"), ["ann"], id="no defence"),
        pytest.param(blow(2, to_damage=3), ["bob"], id="a Mortal wound"),
        pytest.param(blow(1, verdict="scratch"), [], id="the GM's word"),
    ],
)
def test_a_blow_is_open_to_whoever_could_gain_by_it(struck, payers):
    assert who_may_pay(struck) == payers


def test_only_a_check_that_failed_on_the_dice_is_open():
    def checked(**how):
        return who_may_pay(do.roll_check("skill:sword", Level.GOOD, **how), party=[ANN])

    assert (checked(roll=0), checked(roll=1), checked(sure=True)) == (["ann"], [], [])


def test_a_roll_is_past_changing_once_the_clock_has_moved():
    failed = do.roll_check("skill:sword", Level.GOOD, 0, who="ann")
    assert who_may_pay(failed, do.wait(1, who="bob")) == []


def test_a_private_roll_that_is_paid_for_is_no_longer_private():
    ann = after(ANN, do.roll_check("skill:sword", Level.GOOD, 0))
    hushed = ann.with_play(log=tuple(replace(each, private=True) for each in ann.play.log))
    better = after(hushed, do.improve_roll()).play.log[-2]
    assert (better.succeeds, better.private) == (True, False)


def test_a_miss_made_good_leaves_older_wounds_alone_and_only_the_attacker_pays():
    ann, bob = all_after([ANN, BOB], do.mark_wound("scratch", who="bob"), blow(0), do.improve_roll(who="ann"))
    assert wounds(bob) == ["scratch", "hurt"]
    assert (ann.play.fudge_points, bob.play.fudge_points) == (8, 10)


def test_a_defence_made_better_by_one_takes_the_wound_back_and_only_the_defender_pays():
    ann, bob = all_after([ANN, BOB], blow(2), do.improve_roll(who="bob"))
    assert wounds(bob) == ["hurt"]
    assert events(bob, WoundChanged) == [WoundChanged("luck", "Very Hurt")]
    assert (ann.play.fudge_points, bob.play.fudge_points) == (10, 8)


def test_nobody_pays_for_a_defence_that_was_not_made():
    _, bob = all_after([ANN, BOB], blow(0, 2, defence="-", their_luck=2))
    assert bob.play.fudge_points == 10
    assert events(bob, Struck)[0].blow.their_roll == 0


FAILED = (do.mark_wound("hurt"), do.roll_test("death", -4))


def test_a_death_test_is_bought_back_once():
    bob = after(BOB, *FAILED, do.buy_back_test())
    assert (wounds(bob), bob.play.fudge_points) == (["hurt"], 8)
    assert events(bob, SettledWithoutDice) == [SettledWithoutDice("death", True, "fudge")]
    assert survival.just_failed(bob) is None


def test_the_later_of_two_failures_is_bought_back_first():
    bob = after(BOB, *FAILED, do.mark_wound("critical"), do.roll_test("death", -4), do.buy_back_test())
    assert wounds(bob) == ["mortal", "critical"]


def test_a_failure_is_past_buying_back_once_the_gm_has_ruled():
    bob = after(BOB, *FAILED)
    for ruling in (do.rule_on_death(dead=True), do.change_wound(refs_of(bob.play.wounds)[0], "critical")):
        assert survival.just_failed(after(bob, ruling)) is None


def test_outside_a_combat_the_third_point_on_one_roll_gets_the_warning():
    assert [fudge_points.too_many(ANN, points) for points in (2, 3)] == [False, True]


def test_a_round_that_is_over_its_two_points_warns_only_of_more_spent_on_rolls():
    ann = after(ANN, do.start_combat(), do.roll_check("skill:sword", Level.FAIR, 0, luck=3))
    assert [fudge_points.too_many(ann, points) for points in (0, 1)] == [False, True]
    ann = after(ann, do.mark_wound("hurt"), do.buy_test("death"))
    assert [(each.use, each.too_many) for each in events(ann, FudgePointsSpent)] == [
        ("roll", True),
        ("test", False),
    ]


def test_an_item_experience_point_is_used_once():
    ann = after(ANN, do.buy_item_point(), do.use_item_point())
    assert (ann.play.fudge_points, ann.play.item_points) == (5, 0)
    assert events(ann, ItemPointsChanged) == [ItemPointsChanged(0, 1), ItemPointsChanged(1, 0)]
    assert refusal(after, ann, do.use_item_point())
