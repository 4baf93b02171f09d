"""Powers and rituals."""

import pytest

from secondwind.fudge.ladder import Level
from secondwind.games.deryni import ritual
from tests.games.deryni.fighters import KNIGHT, fighter
from tests.playing import after, all_after, do, log, refusal

ADEPT = fighter("adept", power="Good", stamina="Mediocre", skills={"Compulsion": "Good"})
HALF = fighter("half", power="Poor")


def test_every_starter_power_has_a_skill():
    rules = ADEPT.rules
    assert all(rules.skill_behind(each) for each in rules.scores if each.kind == "magic" and not each.every)


def test_a_power_is_rolled_before_the_penalty_that_its_cost_brings():
    adept = after(ADEPT, do.correct("power", 9), do.use_power("compulsion", difficulty=Level.FAIR, roll=-1))
    assert log(adept)[1:3] == [
        "Compulsion succeeds against Fair: Good Compulsion, dice −1 = Fair",
        "Compulsion: 1 Power and 2 Stamina, now Weary",
    ]


def test_a_failure_is_paid_for_and_so_is_a_contest():
    contest = do.roll_opposed("skill:compulsion", 0, roll=0, their_roll=0, power="compulsion")
    assert after(ADEPT, do.use_power("compulsion", roll=-4), contest).play.power_marked == 6


def test_in_combat_its_cost_waits():
    play = after(ADEPT, do.start_combat(), do.use_power("compulsion", roll=0)).play
    assert (play.power_marked, play.combat.magic) == (0, 3)


def test_a_human_has_no_power_to_use():
    assert refusal(after, KNIGHT, do.use_power("compulsion", roll=0)) == "Knight has no Compulsion to roll."


@pytest.mark.parametrize(
    ("cost", "agreed", "shares"),
    [
        (8, {}, [4, 4]),
        (9, {}, [5, 4]),
        (19, {}, [11, 8]),
        (24, {}, [13, 11]),
        (8, {"half": 1, "adept": None}, [7, 1]),
        (8, {"half": 0}, [8, 0]),
    ],
)
def test_a_ritual_is_shared_as_evenly_as_its_casters_can_bear(cost, agreed, shares):
    assert list(ritual.shares_of([ADEPT, HALF], cost, agreed).values()) == shares


@pytest.mark.parametrize(("agreed", "total"), [({"half": 9}, 9), ({"half": 1, "adept": 1}, 2)])
def test_agreed_shares_must_make_up_the_cost(agreed, total):
    assert (
        refusal(ritual.shares_of, [ADEPT, HALF], 8, agreed)
        == f"The shares come to {total}, and the ritual costs 8."
    )


def test_its_cost_lands_when_its_time_has_passed():
    adept, half, knight = all_after([ADEPT, HALF, KNIGHT], do.ritual(10, 60, "Warding", who="adept half"))
    assert (log(half)[0], half.play.log[0].at.clock) == ("Warding: 4 Power and 1 Stamina", 9 * 60)
    assert (adept.play.power_marked, knight.play.marked, knight.now) == (5, 0, "Day 1, 09:00")
