"""Spending, tapping, correcting and recovering, and what the log says of each."""

from dataclasses import replace

import pytest

from secondwind.fudge.building.edits import set_attribute
from secondwind.fudge.ladder import Level
from tests.playing import after, do, log, refusal, said
from tests.support import Tab, deryni

BOB = deryni("Good")
ADEPT = deryni("Fair", "Fair", id="adept")


def marks(character):
    return character.play.stamina_marked, character.play.power_marked


def test_bob_of_the_rulebook_tires_on_his_third_box_of_five():
    statuses = [after(BOB, do.spend(cost)).status for cost in range(6)]
    assert statuses == ["Fit", "Fit", "Fit", "Tired −1", "Weary −3", "Exhausted −3"]


@pytest.mark.parametrize(
    ("cost", "kind", "line"),
    [
        (1, "physical", "Effort: 1 Stamina"),
        (2, "physical", "Effort: 2 Stamina, now Tired"),
        (3, "magic", "Magic: 3 Power"),
        (9, "magic", "Magic: 8 Power and 1 Stamina"),
        (15, "magic", "Magic: 8 Power, 4 Stamina and 3 more than was left, now Exhausted"),
    ],
)
def test_the_log_says_where_a_cost_landed(cost, kind, line):
    assert log(after(ADEPT, do.spend(cost, kind)))[0] == line


def test_a_cost_is_logged_under_its_cause():
    assert said(after(BOB, do.spend(1, cause=" A ford "))) == "A ford: 1 Stamina"


def test_a_cost_of_nothing_changes_nothing():
    assert after(BOB, do.spend(0)) == BOB


def test_someone_who_has_passed_out_cannot_spend():
    out = after(BOB, do.spend(5), do.pass_out())
    assert out.status == "Passed out"
    assert refusal(after, out, do.spend(1)) == "Bob has passed out, and must rest or be woken first."


def test_an_exhausted_character_may_spend_without_the_check():
    adept = after(ADEPT, do.spend(4), do.spend(2, "magic"))
    assert (marks(adept), adept.play.awake) == ((4, 2), True)


def test_marking_up_to_a_box_spends_the_difference():
    bob = after(BOB, do.spend(1), do.mark_up_to("stamina", 3))
    assert (bob.play.stamina_marked, log(bob)[1]) == (3, "Effort: 2 Stamina, now Tired")


def test_marking_up_to_the_same_box_twice_never_rubs_it_out():
    twice = [do.mark_up_to("stamina", 3)] * 2
    assert refusal(after, BOB, *twice) == "That much of Bob's Stamina is spent already."


def test_marking_power_is_magic():
    adept = after(ADEPT, do.spend(1, "magic"), do.mark_up_to("power", 4))
    assert (marks(adept), said(adept)) == ((0, 4), "Magic: 3 Power")


def test_there_is_no_box_before_the_first():
    tab = Tab()
    assert tab.attempt("play", key=tab.example(), move="mark_up_to", pool="stamina", box=0).tone == "refused"


def test_a_correction_makes_no_note_and_stops_at_the_end_of_the_track():
    bob = after(BOB, do.correct("stamina", 99))
    assert log(bob) == ["Correction: Stamina from 0 spent to 5, now Exhausted"]
    assert bob.play.long_term == ()


def test_a_correction_leaves_the_other_pool_alone():
    tired = after(ADEPT, do.spend(10, "magic"))
    assert marks(after(tired, do.correct("power", 3))) == (2, 3)
    assert marks(after(tired, do.correct("stamina", 1))) == (1, 8)


def test_a_correction_is_taken_even_from_a_sleeper_in_combat():
    bob = after(BOB, do.spend(5), do.start_combat(), do.pass_out(), do.correct("stamina", 0))
    assert log(bob)[-2] == "Correction: Stamina from 5 spent to 0, awake again, now Fit"


def test_magical_recovery_restores_no_more_than_is_marked():
    adept = after(ADEPT, do.spend(9, "magic"), do.recover("stamina", 5))
    assert (marks(adept), said(adept)) == ((0, 8), "Magical recovery: 1 Stamina restored")


def test_magical_recovery_wakes_a_sleeper_only_by_clearing_everything():
    out = after(BOB, do.spend(5), do.pass_out())
    assert said(after(out, do.recover("stamina", 4))) == "Magical recovery: 4 Stamina restored"
    assert [after(out, do.recover("stamina", points)).play.awake for points in (4, 5)] == [False, True]


def test_the_gm_can_wake_a_sleeper_who_is_then_as_tired_as_before():
    bob = after(BOB, do.spend(5), do.pass_out(), do.wake())
    assert (bob.about_to_drop, said(bob)) == (True, "Woken at the GM's word")


def test_only_someone_exhausted_and_awake_can_pass_out():
    reason = "That is only for someone Exhausted and awake, and Bob is not."
    assert refusal(after, BOB, do.spend(4), do.pass_out()) == reason
    assert refusal(after, BOB, do.spend(5), do.pass_out(), do.pass_out()) == reason


@pytest.mark.parametrize("level", [Level.FAIR, Level.GOOD, Level.SUPERB])
def test_marks_that_still_fit_stay_when_stamina_changes(level):
    bob = set_attribute(after(BOB, do.spend(4)), "stamina", level)
    assert bob.fitted_to_sheet() == bob


def test_marks_that_no_longer_fit_go_and_the_log_says_so():
    adept = set_attribute(after(ADEPT, do.spend(11, "magic")), "stamina", Level.TERRIBLE).fitted_to_sheet()
    assert (marks(adept), said(adept)) == ((1, 8), "The sheet changed: 2 marked no longer fit")


@pytest.mark.parametrize("spent", [3, 8])
def test_spent_power_that_still_fits_stays(spent):
    adept = after(ADEPT, do.spend(spent, "magic"))
    assert adept.fitted_to_sheet() == adept


def test_turning_human_takes_the_power_marks_away():
    adept = after(ADEPT, do.spend(7, "magic"), do.spend(1))
    human = replace(adept, build=replace(adept.build, blood="human")).fitted_to_sheet()
    assert (marks(human), said(human)) == ((1, 0), "The sheet changed: 7 marked no longer fit")


def test_fudge_points_are_counted_and_logged():
    bob = after(BOB, do.change_fudge_points(3), do.change_fudge_points(-1))
    assert bob.play.fudge_points == 2
    assert log(bob) == ["Fudge Points: from 0 to 3", "Fudge Points: from 3 to 2"]
    assert refusal(after, bob, do.change_fudge_points(-3)) == "Bob has 2 Fudge Points."
