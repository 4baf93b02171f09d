import pytest

from secondwind.core.announcement import sentence
from secondwind.games.deryni.character import DeryniCombat
from tests.playing import after, all_after, do, log, refusal, said, table_after
from tests.support import deryni

FIGHTING = after(deryni("Superb", "Fair"), do.start_combat())
QUEUED = after(FIGHTING, do.spend(1), do.spend(3, "magic"), do.spend(1), do.spend(1, "magic"))


def test_costs_wait_in_a_queue_and_the_penalty_stays_as_it_was():
    bob = after(deryni(), do.spend(2), do.start_combat(), do.spend(2, cause="A charge"))
    assert (bob.status, said(bob)) == ("Tired −1", "A charge: 2 to pay when the fight ends, then Exhausted")


def test_the_queue_is_charged_with_the_fighting_itself():
    assert log(after(QUEUED, do.end_combat(3)))[-5:-1] == [
        "The fight ends",
        "Magic in the fight: 4 Power",
        "Effort in the fight: 2 Stamina",
        "Worn by the fighting: 3 Stamina, now Tired",
    ]


def test_a_combat_costs_nothing_and_takes_no_time_unless_the_gm_says_so():
    bob = after(FIGHTING, do.end_combat())
    assert (bob.play.marked, bob.now, bob.play.combat) == (0, "Day 1, 08:00", None)


def test_charging_early_empties_the_queue_and_the_combat_goes_on():
    bob = after(QUEUED, do.charge_queued())
    assert (bob.play.stamina_marked, bob.play.power_marked, bob.play.combat) == (2, 4, DeryniCombat())


def test_the_fights_minutes_pass_before_its_cost_lands():
    (note,) = after(FIGHTING, do.end_combat(5, minutes=30)).play.long_term
    assert note.at == 8 * 60 + 30


def test_someone_who_passed_out_in_the_fight_is_charged_all_the_same():
    bob = after(QUEUED, do.correct("stamina", 7), do.pass_out(), do.end_combat())
    assert (bob.play.power_marked, bob.status) == (4, "Passed out")


def test_the_fightings_cost_is_one_for_all_but_adjustable_for_each():
    party = [deryni(id=id) for id in ("knight", "page", "priest", "guide")]
    costs = {"knight": 2, "page": 0, "priest": None}
    party = all_after(party, do.start_combat(), do.end_combat(1, costs=costs))
    assert [each.play.stamina_marked for each in party] == [2, 0, 1, 1]


@pytest.mark.parametrize("step", [do.rest(60), do.sleep(), do.wait(1), do.timed(1, 60, 60), do.pass_days(1)])
def test_no_time_passes_in_combat(step):
    assert refusal(after, FIGHTING, step) == "No time can pass during a fight. End it first for Bob."


def test_no_time_passes_for_bystanders_either():
    assert "for Bob" in refusal(all_after, [deryni(id="al"), FIGHTING], do.rest(60, who="al"))


def test_a_combat_begins_once_and_ends_once():
    assert refusal(after, FIGHTING, do.start_combat()) == "Bob is in a fight already."
    assert refusal(after, deryni(), do.end_combat()) == "Bob is not in a fight."
    assert refusal(after, deryni(), do.charge_queued()) == "Bob is not in a fight."


@pytest.mark.parametrize(
    ("step", "queued"),
    [
        (do.unqueue_from("stamina", 3), 0),
        (do.unqueue_from("stamina", 5), 2),
        (do.mark_up_to("stamina", 6), 4),
        (do.mark_up_to("stamina", 7), 5),
    ],
)
def test_with_two_marked_and_three_queued_a_box_moves_the_end_of_the_queue(step, queued):
    bob = after(FIGHTING, do.correct("stamina", 2), do.spend(3), step)
    assert (bob.play.stamina_marked, bob.play.combat) == (2, DeryniCombat(physical=queued))


def test_a_queued_power_point_comes_off_the_queue_with_those_after_it():
    bob = after(QUEUED, do.unqueue_from("power", 4), do.unqueue_from("power", 2))
    assert bob.play.combat == DeryniCombat(physical=2, magic=1)
    assert log(bob)[-2:] == ["Correction: 1 less to pay", "Correction: 2 less to pay"]


@pytest.mark.parametrize(
    ("step", "queue"),
    [
        (do.unqueue_from("stamina", 3), DeryniCombat(physical=0, magic=10)),
        (do.unqueue_from("stamina", 2), DeryniCombat(physical=0, magic=9)),
        (do.unqueue_from("stamina", 1), DeryniCombat(physical=0, magic=8)),
        (do.mark_up_to("stamina", 4), DeryniCombat(physical=2, magic=10)),
    ],
)
def test_magic_that_will_overflow_speaks_for_stamina_boxes(step, queue):
    assert after(FIGHTING, do.spend(10, "magic"), do.spend(1), step).play.combat == queue


def test_only_a_queued_box_comes_off_the_queue():
    assert refusal(after, QUEUED, do.unqueue_from("stamina", 3)) == "Nothing is left to pay for that box."


def test_the_end_of_a_combat_is_summed_up():
    table = table_after([QUEUED], do.spend(9, "magic"), do.end_combat(1))
    assert (
        sentence(table.outcome)
        == "The fight ends: 8 Power, 7 Stamina and 1 more than was left, now Exhausted"
    )
