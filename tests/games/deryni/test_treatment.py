"""First Aid, Surgery, healing and the GM's word, and what each leaves of a wound."""

from dataclasses import replace

import pytest

from secondwind.core.entry_refs import refs_of
from secondwind.core.text.formatting import DAY
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.wounds import treatment
from secondwind.games.deryni.wounds.mending import WoundChanged, whole_at
from secondwind.games.deryni.wounds.state import Wound
from secondwind.games.deryni.wounds.treatment import TreatmentRolled
from tests.games.deryni.fighters import due, fighter, wounds
from tests.logs import events
from tests.playing import after, all_after, do, refusal, table_after

BOB = fighter("bob")
HEALER = fighter("healer", power="Fair", points=2, skills={"First Aid": "Good"})


def with_a(level):
    return after(BOB, do.mark_wound(level), do.settle_test("death", passed=True))


def wound(character):
    return refs_of(character.play.wounds)[0]


def rolled_for(patient, method, **how):
    step = do.roll_treatment(wound(patient), method, "healer", Level.GOOD, who="bob", **how)
    return table_after([patient, HEALER], step)


@pytest.mark.parametrize(
    ("level", "difficulty"),
    [
        ("scratch", None),
        ("hurt", Level.FAIR),
        ("very-hurt", Level.GOOD),
        ("critical", Level.GREAT),
        ("mortal", Level.SUPERB),
    ],
)
def test_each_wound_has_its_difficulty_and_a_scratch_needs_no_roll(level, difficulty):
    assert treatment.difficulty_of(BOB.rules, Wound(level)) == difficulty


def test_a_treatment_restarts_the_days():
    bob = after(with_a("very-hurt"), do.wait(2 * DAY))
    bob = after(bob, do.treat(wound(bob), "first-aid"), do.wait(3 * DAY - 1))
    assert wounds(bob) == ["hurt"]
    assert wounds(after(bob, do.wait(1))) == ["scratch"]


def test_a_treated_wound_is_still_treated_after_a_healing():
    bob = with_a("critical")
    for method in ("surgery", "healing"):
        bob = after(bob, do.treat(wound(bob), method))
    assert wounds(bob) == ["hurt"]
    assert refusal(after, bob, do.treat(wound(bob), "first-aid"))


def test_only_a_healing_takes_a_wound_away_entirely_and_only_if_asked():
    bob = with_a("very-hurt")
    assert wounds(after(bob, do.treat(wound(bob), "first-aid", entirely=True))) == ["hurt"]
    assert wounds(rolled_for(bob, "healing", roll=4).seated("bob")) == ["hurt"]
    assert wounds(rolled_for(bob, "healing", roll=4, entirely=True).seated("bob")) == []


def test_a_healer_at_the_table_pays_for_the_power_and_must_be_awake():
    bob = with_a("hurt")
    healing = do.treat(wound(bob), "healing", "healer", who="bob")
    _, healer = all_after([bob, HEALER], healing)
    assert healer.play.power_marked == treatment.healing_power(HEALER.rules).cost

    bob = after(bob, do.mark_wound("scratch"))
    spent = after(HEALER, do.spend(4), do.pass_out())
    assert refusal(all_after, [bob, spent], do.treat(wound(bob), "first-aid", "healer", who="bob"))


def test_a_healing_can_be_rolled_in_a_campaign_that_has_no_such_power():
    assert treatment.trait_for(replace(BOB.rules, scores=()), "healing") == "skill:healing-touch"


def test_no_roll_is_made_for_a_wound_that_the_method_does_not_serve():
    assert refusal(rolled_for, with_a("critical"), "first-aid", roll=-4)


def test_a_failed_treatment_is_announced_and_changes_nothing():
    bob = with_a("very-hurt")
    table = rolled_for(bob, "first-aid", roll=-1)
    assert isinstance(table.outcome, TreatmentRolled)
    assert table.seated("bob") == bob


def test_two_fudge_points_treat_a_wound_at_the_skills_own_level():
    bob, healer = rolled_for(with_a("very-hurt"), "first-aid", sure=True, roll=-4).characters
    assert (wounds(bob), healer.play.fudge_points) == (["hurt"], 0)


def test_a_wound_that_the_gm_raises_to_mortal_has_no_death_test():
    bob = with_a("hurt")
    assert refusal(after, bob, do.change_wound(wound(bob), "hurt"))
    bob = after(bob, do.change_wound(wound(bob), "mortal"))
    assert (bob.dying, due(bob)) == (True, [])


def test_time_logs_only_the_wounds_that_it_has_mended():
    bob = after(with_a("hurt"), do.mark_wound("scratch"), do.wait(DAY))
    assert events(bob, WoundChanged) == [WoundChanged("time", "Scratch")]


def test_someone_unhurt_has_no_day_to_wait_for():
    assert whole_at(BOB) is None
