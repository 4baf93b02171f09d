"""Who faces whom, with what, and whose go it is."""

from dataclasses import replace

import pytest

from secondwind.fudge.attacks import state, striking
from secondwind.fudge.attacks.blow import Blow
from secondwind.fudge.attacks.state import Aim
from secondwind.fudge.attacks.striking import Struck
from secondwind.fudge.check import Check
from secondwind.fudge.ladder import Level
from secondwind.mechanics.turns import CombatBegun, Fight
from tests.games.deryni.fighters import fighter, wounds
from tests.logs import events
from tests.playing import after, do, refusal, table_after

SKILLS = {"Sword": "Fair", "Dodge": "Fair"}
# Their initiative is equal, so they go in this order.
ANN, BOB, CUR, DOG = FOUR = [
    fighter(id, npc=id in ("cur", "dog"), skills=SKILLS) for id in ("ann", "bob", "cur", "dog")
]


def fight(*steps, party=FOUR):
    return table_after(party, do.start_combat(), *steps)


def miss(by, target, **more):
    return do.strike(target, roll=-2, their_roll=2, who=by, **more)


def likely_target(table, id):
    return striking.likely_target(Fight(table), table.seated(id)).id


def test_the_likely_target_is_whom_one_faces_or_else_the_first_who_stands_on_the_other_side():
    assert [likely_target(fight(), id) for id in ("ann", "dog")] == ["cur", "ann"]
    assert likely_target(fight(miss("ann", "dog")), "ann") == "dog"
    assert likely_target(fight(miss("ann", "dog"), do.mark_wound("mortal", who="dog")), "ann") == "cur"


def test_nobody_is_their_own_likely_target():
    assert likely_target(fight(party=[ANN, BOB]), "ann") == "bob"


def test_a_bystander_has_a_likely_target_too():
    assert likely_target(table_after(FOUR, do.start_combat(who="bob cur")), "ann") == "cur"


def test_whoever_is_struck_turns_to_the_attacker_unless_facing_someone_who_stands():
    first, second = miss("cur", "bob"), miss("dog", "bob")
    assert fight(first).seated("bob").play.combat.facing == "cur"
    assert fight(first, second).seated("bob").play.combat.facing == "cur"
    assert fight(first, do.mark_wound("mortal", who="cur"), second).seated("bob").play.combat.facing == "dog"


def test_the_last_striker_is_the_last_to_strike_whatever_the_seats():
    table = fight()
    assert striking.last_striker(Fight(table)) is None
    for id in ("bob", "cur", "ann", "cur", "bob"):
        table = miss(id, "dog")(table)
        assert striking.last_striker(Fight(table)).id == id


def test_a_blow_remembers_the_weapon_that_was_in_hand():
    table = fight(miss("ann", "cur", weapon="spear"), miss("ann", "cur"))
    assert state.in_hand(table.seated("ann")).id == "spear"


def test_a_blow_with_nothing_chosen_has_nothing_added():
    blow = striking.planned(ANN, CUR, Aim("cur"))
    assert (blow.result, blow.their_result) == (Level.FAIR, Level.FAIR)
    assert [each.value for each in blow.bonuses] == [1], "the sword's edge"


@pytest.mark.parametrize(("level", "raised"), [(Level.TERRIBLE, True), (Level.POOR, False)])
def test_only_a_defence_below_poor_is_raised_to_poor(level, raised):
    assert Blow(Check("Sword", Level.FAIR), Check("Dodge", level)).defence_raised is raised


@pytest.mark.parametrize("dice", [{"roll": 3, "their_roll": 0}, {"roll": 0, "their_roll": -3}])
def test_neither_side_of_a_blow_can_roll_beyond_two_dice(dice):
    assert refusal(fight, do.strike("cur", who="ann", **dice))


def test_the_gm_can_name_the_wound_that_a_blow_gives():
    table = fight(miss("ann", "cur", verdict="critical"))
    assert wounds(table.seated("cur")) == ["critical"]
    assert isinstance(table.outcome, Struck)
    assert table.outcome.overruled


def test_armour_that_the_campaign_does_not_list_stays_and_stops_nothing():
    armour = fighter("ann", armour="dragon-hide").equipment.armour
    assert (armour.id, armour.stops) == ("dragon-hide", 0)


def test_a_weapon_whose_skill_takes_deryni_blood_is_poor_in_human_hands():
    weapon = replace(ANN.equipment.weapon, skill="compulsion")
    assert ANN.equipment.skill_with(weapon) == Level.POOR


def test_passing_a_go_names_who_is_next_and_is_done_once_a_round():
    table = fight(do.pass_go(who="ann"))
    assert table.outcome.sentence() == "Round 1: Bob is next"
    assert refusal(do.pass_go(who="ann"), table)
    assert do.pass_go(who="bob cur dog")(table).outcome.sentence() == "Round 1: all have had their go"


def test_a_new_round_counts_those_who_owe_a_test():
    table = fight(do.mark_wound("hurt", who="cur dog"), do.end_round(1))
    assert table.outcome.sentence() == "Round 2: Tests are due for 2 fighters. Ann is next"


def test_a_new_round_has_no_fudge_points_spent_in_it():
    lucky = fighter("ann", points=5, skills=SKILLS)
    table = fight(miss("ann", "cur", luck=2), do.end_round(1), party=[lucky, CUR])
    assert table.seated("ann").play.combat.fudge_spent == 0


def test_the_gms_order_is_announced():
    assert fight(do.reorder(("dog", "bob"))).outcome.sentence() == "The order is Dog, Bob, Ann and Cur"


def test_a_combat_breaks_a_nights_sleep():
    tired = fighter("ann", power="Superb", play={"power_marked": 14})
    woken = after(tired, do.sleep_for(60), do.start_combat(), do.end_combat())
    assert events(woken, CombatBegun) == [CombatBegun()]
    assert after(woken, do.sleep_for(8 * 60 - 1)).play.power_marked == 14 - 8
    assert after(woken, do.sleep_for(8 * 60)).play.power_marked == 0


def test_only_what_is_queued_can_be_taken_off_the_queue():
    # One point of Power is left, so three of magic overflow into two boxes of Stamina.
    adept = fighter("ann", power="Fair", play={"power_marked": 7, "stamina_marked": 1})
    adept = after(adept, do.start_combat(), do.spend(3, "magic"))
    assert after(adept, do.unqueue_from("stamina", 3)).play.combat.magic == 2
    for pool, box in [("stamina", 1), ("stamina", 4), ("power", 6)]:
        assert refusal(after, adept, do.unqueue_from(pool, box))
