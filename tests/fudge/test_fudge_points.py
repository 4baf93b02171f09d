"""Fudge Points on ordinary rolls, and their limits."""

import pytest

from secondwind.fudge.ladder import Level
from tests.games.deryni.fighters import KNIGHT, fighter
from tests.playing import after, do, log, refusal, said
from tests.support import deryni


def sword(roll=0, **more):
    return do.roll_check("skill:sword", Level.GREAT, roll, **more)


@pytest.mark.parametrize(("held", "award", "total"), [(0, 3, 3), (12, 5, 14), (20, -1, 19)])
def test_an_award_stops_at_fourteen(held, award, total):
    assert after(fighter("al", points=held), do.change_fudge_points(award)).play.fudge_points == total


@pytest.mark.parametrize("held", [14, 20])
def test_a_total_at_or_above_it_is_kept(held):
    reason = refusal(after, fighter("al", points=held), do.change_fudge_points(1))
    assert reason == f"Al has {held} Fudge Points, and an award stops at 14."


def test_one_adds_one_before_the_roll_and_two_after():
    success = "Success against Great: Good Sword, Fudge +1, dice 0 = Great"
    assert log(after(KNIGHT, sword(luck=1))) == [success, "1 Fudge Point spent (4 left)"]
    assert log(after(KNIGHT, sword(), do.improve_roll()))[1:] == [success, "2 Fudge Points spent (3 left)"]


def test_they_count_in_opposed_rolls_and_in_staying_awake():
    contest = do.roll_opposed("skill:sword", 2, roll=0, their_roll=0, luck=1)
    assert log(after(KNIGHT, contest, do.improve_roll()))[-2].startswith("Wins by 1")
    assert after(KNIGHT, do.spend(4), do.stay_awake(roll=0, luck=1)).play.awake


def test_two_take_a_skills_own_level():
    knight = after(KNIGHT, do.spend(3), do.roll_check("skill:sword", Level.GOOD, sure=True))
    assert log(knight)[-2:] == [
        "Success against Good: Good Sword, with no roll",
        "2 Fudge Points spent (3 left)",
    ]
    assert "Only a skill" in refusal(after, KNIGHT, do.roll_check("attribute:rank", Level.FAIR, sure=True))


def test_more_than_two_in_a_round_is_warned_of_and_tests_do_not_count():
    start = do.start_combat(), do.mark_wound("hurt"), do.buy_test("death"), sword(luck=2)
    assert said(after(KNIGHT, *start)) == "2 Fudge Points spent (2 left)"
    assert (
        said(after(KNIGHT, *start, sword(luck=1)))
        == "1 Fudge Point spent, which is over 2 in a round (1 left)"
    )
    assert said(after(KNIGHT, *start, do.end_round(1), sword(luck=1))) == "1 Fudge Point spent (1 left)"


def test_five_buy_an_item_point_and_never_the_reverse():
    bought = after(KNIGHT, do.buy_item_point())
    used = after(bought, do.use_item_point())
    assert [(each.play.fudge_points, each.play.item_points) for each in (bought, used)] == [(0, 1), (0, 0)]
    assert refusal(after, used, do.buy_item_point()) == "Knight has 0 Fudge Points."


class TestAfterFailingToStayAwake:
    EXHAUSTED = after(KNIGHT, do.spend(4))

    def test_a_roll_that_is_turned_leaves_the_character_awake(self):
        knight = after(self.EXHAUSTED, do.stay_awake(roll=0), do.improve_roll())
        assert (knight.about_to_drop, knight.play.fudge_points) == (True, 3)
        assert log(knight)[-2].startswith("Stays awake for one action")

    def test_one_that_still_fails_stays_open(self):
        knight = after(self.EXHAUSTED, do.stay_awake(roll=-1), do.improve_roll())
        assert not knight.play.awake
        assert after(knight, do.improve_roll()).play.awake

    def test_a_tiring_action_is_then_paid_for(self):
        caster = after(deryni(power="Good", play={"fudge_points": 2}), do.spend(4))
        caster = after(caster, do.stay_awake(roll=1, tiring=True, cost=3, kind="magic"), do.improve_roll())
        assert (caster.play.power_marked, caster.play.awake) == (3, False)

    def test_passing_out_ends_any_other_roll(self):
        assert "has no roll" in refusal(after, self.EXHAUSTED, sword(), do.pass_out(), do.improve_roll())

    def test_so_does_time(self):
        assert "has no roll" in refusal(
            after, self.EXHAUSTED, do.stay_awake(roll=0), do.wait(5), do.improve_roll()
        )
