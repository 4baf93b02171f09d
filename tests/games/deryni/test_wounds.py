"""Wounds: their penalty, the two tests, treatment and mending."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from secondwind.core.moment import Moment
from secondwind.core.text.formatting import DAY, game_time
from secondwind.fudge import rolls
from secondwind.fudge.fatigue import stay_awake
from secondwind.fudge.ladder import SEVEN_LEVELS, Level
from secondwind.games.deryni.wounds import survival
from secondwind.games.deryni.wounds.mending import whole_at
from tests.games.deryni.fighters import KNIGHT, PRIEST, due, fighter, wounds
from tests.playing import after, all_after, do, log, refusal, said

FOUR_DICE = 4 @ icepool.Die([-1, 0, 1])
PASS = do.settle_test("death", passed=True)
HURT = (do.mark_wound("hurt"), PASS)
KNOCK_OUT = do.settle_test("consciousness", passed=False)


def chance(die):
    return Fraction(die.quantity(True), die.denominator())


@pytest.mark.parametrize("option", ["as-written", "heroic"])
def test_the_odds_of_a_death_test_agree_with_icepool(option):
    for capacity, (age, old), (level, needed) in product(
        SEVEN_LEVELS, [(39, 0), (40, -1), (80, -3)], [("hurt", -1), ("very-hurt", 1), ("critical", 3)]
    ):
        al = fighter(
            "al", age=age, attributes={"damage-capacity": str(capacity)}, options={"death_tests": option}
        )
        least = needed - 2 * (option == "heroic") - int(capacity) - old
        assert survival.pending_test(after(al, do.mark_wound(level)), "death").chance == chance(
            min(least, 4) <= FOUR_DICE
        )


def test_the_odds_of_a_consciousness_test_agree_with_icepool():
    for stamina, points in product(SEVEN_LEVELS, range(1, 11)):
        al = fighter("al", stamina=stamina, play={"wounds": [{"level": "hurt"}] * points})
        assert survival.pending_test(al, "consciousness").chance == chance(
            FOUR_DICE + int(stamina) >= min(points, 8) - 4
        )


def test_the_tests_take_no_penalty_but_age():
    priest = after(PRIEST, do.spend(3), do.add_modifier(-2, "Wound"), do.mark_wound("critical"))
    for test in ("death", "consciousness"):
        assert [each.name for each in survival.pending_test(priest, test).check.modifiers] == ["Age"]


def test_a_wound_adds_to_fatigue_and_to_a_modifier_that_stood_in_for_one():
    knight = after(KNIGHT, do.spend(2), do.add_modifier(-2, "Wound"), *HURT)
    assert (knight.status, rolls.check(knight, "skill:sword").total) == ("−4 (Tired, Hurt, Wound)", -3)


@pytest.mark.parametrize(("option", "total"), [("unpenalised", 0), ("penalised", -3)])
def test_a_wound_does_not_count_in_staying_awake(option, total):
    al = after(fighter("al", options={"stay_awake": option}), do.spend(4), *HURT)
    assert stay_awake.stay_awake_check(al, tiring=False)[0].total == total


class TestPlusFour:
    START = (
        do.start_combat(),
        do.mark_wound("critical"),
        do.mark_wound("critical"),
        do.roll_test("death", 4),
    )

    def test_passes_the_rest_of_that_round(self):
        knight = after(KNIGHT, *self.START, do.mark_wound("hurt"), do.end_round(1))
        assert (due(knight), knight.dying) == ([], False)
        assert said(knight) == "Passes the Consciousness Test on this round's +4"

    def test_and_not_the_next(self):
        knight = after(KNIGHT, *self.START, do.end_round(1), do.mark_wound("hurt"), do.end_round(2))
        assert due(knight) == ["death", "consciousness"]

    def test_nor_anything_outside_a_combat(self):
        assert due(after(KNIGHT, *self.START[1:])) == ["death"]

    def test_does_nothing_for_a_consciousness_test(self):
        frail = fighter("al", stamina="Terrible", play={"wounds": [{"level": "critical"}] * 3})
        assert after(frail, do.roll_test("consciousness", 4)).status == "Knocked out"


class TestFudgePoints:
    def test_one_passes_a_test(self):
        knight = after(KNIGHT, do.mark_wound("critical"), do.buy_test("death"), do.buy_test("consciousness"))
        assert (wounds(knight), due(knight), knight.play.fudge_points) == (["critical"], [], 3)

    @pytest.mark.parametrize("failure", [(do.roll_test("death", -4),), (PASS, KNOCK_OUT)])
    def test_two_pass_one_that_was_failed_until_time_passes(self, failure):
        knight = after(KNIGHT, do.mark_wound("very-hurt"), *failure)
        saved = after(knight, do.buy_back_test())
        assert (knight.down, saved.status, saved.play.fudge_points) == (True, "Very Hurt −2", 3)
        assert refusal(after, knight, do.wait(1), do.buy_back_test()) == "Knight has not just failed a test."
        assert refusal(after, knight, do.start_combat(), do.end_round(1), do.buy_back_test()).endswith(
            "a test."
        )

    def test_none_are_lent(self):
        assert (
            refusal(after, fighter("al"), do.mark_wound("hurt"), do.buy_test("death"))
            == "Al has 0 Fudge Points."
        )


def test_a_band_makes_all_its_tests_at_once():
    band = [fighter(id) for id in "abc"]
    steps = do.start_combat(), do.mark_wound("hurt", who="a b"), do.end_round(1)
    a, b, c = all_after(band, *steps, do.roll_tests(dice=(0,) * 8 + (-1,) * 8))
    assert [each.status for each in (a, b, c)] == ["Hurt −1", "Dying, knocked out", "Fit"]
    assert due(a) == due(b) == []


class TestKnockedOut:
    OUT = (do.spend(1), *HURT, KNOCK_OUT)

    def test_restores_nothing_and_ends_after_a_day(self):
        assert after(KNIGHT, *self.OUT, do.wait(DAY - 1)).status == "Knocked out"
        woken = after(KNIGHT, *self.OUT, do.wait(DAY))
        assert (woken.status, woken.play.stamina_marked) == ("Hurt −1", 1)

    @pytest.mark.parametrize("step", [do.roll_check("skill:sword", Level.FAIR, 0), do.timed(1, 60, 60)])
    def test_stops_rolls_and_marches(self, step):
        assert refusal(after, KNIGHT, *self.OUT, step) == "Knight is knocked out."

    def test_ends_at_the_gms_word(self):
        assert after(KNIGHT, *self.OUT, do.come_round()).status == "Hurt −1"


def test_the_dead_make_no_tests_and_do_not_mend():
    dead = after(
        KNIGHT, do.mark_wound("scratch"), do.mark_wound("hurt"), do.rule_on_death(dead=True), do.pass_days(9)
    )
    assert (dead.status, due(dead), wounds(dead)) == ("Dead", [], ["scratch", "hurt"])
    assert refusal(after, dead, do.treat("0", "healing")) == "Knight is dead."
    assert after(dead, do.rule_on_death(dead=False)).status == "Hurt −1"


class TestTreatment:
    HEALER = fighter("healer", power="Fair", points=4, skills={"Healing Touch": "Good"})

    def tended(self, *steps, healer=PRIEST):
        return all_after([after(KNIGHT, *HURT), healer], *steps)

    def roll(self, dice, method="first-aid", healer="priest", **more):
        return do.roll_treatment("0", method, healer, Level.FAIR, roll=dice, who="knight", **more)

    def test_a_failure_changes_nothing_and_may_be_tried_again(self):
        knight, priest = self.tended(self.roll(-2))
        assert knight == after(KNIGHT, *HURT)
        assert said(priest) == "First Aid for Knight fails against Fair: Good First Aid, dice −2 = Mediocre"
        assert said(self.tended(self.roll(-2), self.roll(-1))[0]) == "First Aid: Hurt is now Scratch"

    def test_fudge_points_afterwards_can_save_it(self):
        knight, priest = self.tended(self.roll(-2), do.improve_roll(who="priest"))
        assert (wounds(knight), priest.play.fudge_points) == (["scratch"], 3)

    def test_healing_is_a_power_and_is_paid_for_even_when_it_fails(self):
        knight, healer = self.tended(self.roll(-4, "healing", "healer"), healer=self.HEALER)
        assert (wounds(knight), healer.play.power_marked) == (["hurt"], 5)

    def test_a_healer_may_heal_herself(self):
        step = do.roll_treatment("0", "healing", "healer", Level.FAIR, roll=0, entirely=True)
        healer = after(self.HEALER, *HURT, step)
        assert (wounds(healer), healer.play.power_marked) == ([], 5)

    @pytest.mark.parametrize("lower", [do.treat("0", "healing"), do.change_wound("0", "very-hurt")])
    def test_healing_or_the_gm_ends_a_waiting_test(self, lower):
        knight = after(KNIGHT, do.mark_wound("critical"), lower)
        assert (wounds(knight), due(knight)) == (["very-hurt"], [])

    def test_healing_lowers_a_mortal_wound(self):
        assert after(KNIGHT, do.mark_wound("mortal"), do.treat("0", "healing")).status == "Critical −3"

    def test_a_wound_that_the_gm_worsens_has_its_new_test(self):
        assert due(after(KNIGHT, *HURT, do.change_wound("0", "critical"))) == ["death"]


class TestMending:
    def test_whole_again_is_the_minute_that_the_last_wound_goes(self):
        knight = after(KNIGHT, do.mark_wound("very-hurt"), PASS, do.wait(90), *HURT)
        assert game_time(whole_at(knight)) == "Day 12, 08:00"
        left = whole_at(knight) - knight.play.moment.clock
        assert [wounds(after(knight, do.wait(minutes))) for minutes in (left - 1, left)] == [["scratch"], []]

    @pytest.mark.parametrize("level", ["mortal", "hurt"])
    def test_there_is_no_such_day_with_a_mortal_wound_or_a_waiting_test(self, level):
        assert whole_at(after(KNIGHT, do.mark_wound("scratch"), do.mark_wound(level))) is None

    def test_the_days_begin_when_the_test_is_made(self):
        assert wounds(after(KNIGHT, do.mark_wound("hurt"), do.pass_days(9), PASS, do.pass_days(2))) == [
            "hurt"
        ]

    @pytest.mark.parametrize(
        "step", [do.rest(DAY), do.sleep_for(DAY), do.timed(0, 60, DAY), do.ritual(1, DAY)]
    )
    def test_however_the_time_is_spent(self, step):
        assert "Mending: Scratch is gone" in log(after(KNIGHT, do.mark_wound("scratch"), step))

    def test_a_dropout_does_not_mend_twice_on_passing_out(self):
        frail = after(fighter("al", stamina="Terrible"), *HURT)
        steps = do.timed(1, DAY, 2 * DAY), do.pass_out(who="al")
        assert game_time(whole_at(all_after([frail, KNIGHT], *steps)[0])) == "Day 5, 08:00"

    def test_no_time_passes_when_the_clock_is_corrected_or_the_table_changes(self):
        knight = after(KNIGHT, *HURT, KNOCK_OUT, do.wait(60))
        for moved in (after(knight, do.set_clock(30, 9)), knight.moved_to(Moment(0))):
            assert whole_at(moved) - moved.play.moment.clock == 4 * DAY - 60
            assert after(moved, do.wait(DAY - 61)).status == "Knocked out"
