"""Fights at a table and alone, through the moves. Single exchanges are in tests/cases/fudge-fight.json."""

import pytest

from secondwind.mechanics.turns import Fight
from tests.playing import after, all_after, do, log, refusal, table_after
from tests.support import plain

IN_TURNS = {"combat": "alternating"}


def hero(**more):
    return plain(**{"skills": {"Sword": "Good"}, "weapons": ["sword"], "play": {"fudge_points": 2}} | more)


def foe(id, level="Fair", **more):
    return plain(id, npc=True, skills={"Cudgel": level, "Dodging": "Fair"}, weapons=["cudgel"], **more)


def wounds(*steps, party):
    done = all_after(
        party,
        do.start_combat(dice=(0,) * 8 * len(party) * (party[0].rules.options.combat == "alternating")),
        *steps,
    )
    return {each.id: [wound.level for wound in each.play.wounds] for each in done if each.play.wounds}


def blow(attacker, target, **aim):
    return do.strike(target, who=attacker, **aim)


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        ((1, -3, -1, -1), {"a": ["very-hurt"]}),
        ((1, 0, -1, -2), {"c": ["very-hurt"]}),
        ((1, 0, -1, -1), {}),
        ((1, 2, 1, -4), {"aldo": ["hurt", "scratch"]}),
    ],
)
def test_one_roll_against_three_foes(rolls, expected):
    """Good, -2 for the foes, and +1 is Fair. The first case beats the target by 3, for damage 6."""
    step = blow("aldo", "a", joining=("b", "c"), rolls=dict(zip(("aldo", *"abc"), rolls, strict=True)))
    assert wounds(step, party=[hero(), *map(foe, "abc")]) == expected


def test_foes_who_attack_together_are_the_same_exchange():
    party, rolls = [hero(), foe("a"), foe("b")], {"aldo": 0, "a": 2, "b": 3}
    one_way = wounds(blow("a", "aldo", joining=("b",), rolls=rolls), party=party)
    assert one_way == wounds(blow("aldo", "a", joining=("b",), rolls=rolls), party=party)
    assert one_way == {"aldo": ["hurt", "hurt"]}


def test_a_foe_who_was_met_earlier_in_the_round_still_counts_until_it_ends():
    party = [hero(), foe("a"), foe("b")]
    first, second = (
        blow("a", "aldo", rolls={"aldo": -1, "a": 0}),
        blow("b", "aldo", rolls={"aldo": 0, "b": 0}),
    )
    assert wounds(first, second, party=party) == {}
    assert wounds(first, do.end_round(1), second, party=party) == {"b": ["scratch"]}


def test_a_minor_foe_rolls_no_dice_and_the_sum_says_it_all():
    party = [hero(shield=1, attributes={"brawn": "Good"}), foe("a", minor=True, armour="leather")]
    aldo, _ = all_after(party, do.start_combat(), blow("aldo", "a", dice=(1, 0, 0, 0)))
    assert log(aldo)[-1] == (
        "Aldo hits A (Very Hurt): Aldo, Good Sword, dice +1 = Great. "
        "A, Fair Cudgel, The other's shield −1, no dice = Mediocre. "
        "Aldo wins by 3, Brawn +1, Sword +3, Leather −1 = damage 6"
    )


def test_scale_counts_for_a_giant_both_ways():
    party = [hero(), foe("giant", scale=4)]
    assert wounds(blow("aldo", "giant", rolls={"aldo": 1, "giant": 0}), party=party) == {"giant": ["scratch"]}
    assert wounds(blow("aldo", "giant", rolls={"aldo": 0, "giant": 0}), party=party) == {}
    assert wounds(blow("aldo", "giant", rolls={"aldo": 0, "giant": 3}), party=party) == {
        "aldo": ["incapacitated"]
    }


@pytest.mark.parametrize(
    ("weapon", "aim", "roll", "expected"),
    [
        ("bow", {}, 1, "hurt"),
        ("bow", {"difficulty": 2}, 0, None),
        ("bow", {"unaware": True, "difficulty": -1}, 1, "very-hurt"),
        ("javelin", {}, 1, "scratch"),
        ("crossbow", {}, 1, "very-hurt"),
    ],
)
def test_a_shot_must_meet_the_difficulty_and_beat_the_dodge(weapon, aim, roll, expected):
    """The dodge is Fair with dice +1. A crossbow's damage is its own."""
    skills = dict.fromkeys(("Archery", "Hurling", "Crossbow"), "Good")
    strength = {"brawn": "Superb"} if weapon == "crossbow" else {}
    party = [plain(skills=skills, weapons=[weapon], attributes=strength), foe("a")]
    step = blow("aldo", "a", rolls={"aldo": roll, "a": 1}, **aim)
    assert wounds(step, party=party) == ({"a": [expected]} if expected else {})


def test_a_blow_at_someone_unaware_is_against_poor():
    step = blow("aldo", "a", unaware=True, rolls={"aldo": 0})
    assert wounds(step, party=[hero(), foe("a", "Superb")]) == {"a": ["very-hurt"]}


def test_in_turns_the_order_is_rolled_and_only_the_attacker_wounds():
    party = [hero(options=IN_TURNS), foe("a", options=IN_TURNS)]
    table = table_after(party, do.start_combat(dice=(0,) * 8 + (1,) * 8))
    assert [each.id for each in Fight(table).order] == ["a", "aldo"]
    assert wounds(blow("a", "aldo", rolls={"a": -4, "aldo": 4}), party=party) == {}


def test_in_turns_an_all_out_attack_costs_the_next_defence_only():
    party = [hero(options=IN_TURNS), foe("a", options=IN_TURNS)]
    all_out = blow("aldo", "a", stances={"aldo": "attack"}, rolls={"aldo": -4, "a": 4})
    back = blow("a", "aldo", rolls={"aldo": 0, "a": 0})
    assert wounds(all_out, back, back, party=party) == {"aldo": ["scratch"]}


def test_in_turns_an_all_out_defence_costs_the_attack():
    party = [hero(options=IN_TURNS), foe("a", options=IN_TURNS)]
    guard = blow("a", "aldo", stances={"aldo": "defence"}, rolls={"aldo": 0, "a": 3})
    aldo, _ = all_after(party, do.start_combat(dice=(0,) * 8 + (1,) * 8), guard)
    assert (aldo.play.wounds, aldo.play.combat.gone) == ((), True)


@pytest.mark.parametrize(
    ("way", "expected"), [("level", {"aldo": ["scratch"]}), ("best", {"a": ["very-hurt"]})]
)
def test_a_fudge_point_afterwards_works_the_exchange_out_again(way, expected):
    lost = blow("aldo", "a", rolls={"aldo": -1, "a": 2})
    assert wounds(lost, party=[hero(), foe("a")]) == {"aldo": ["hurt"]}
    assert wounds(lost, do.improve_roll(way, who="aldo"), party=[hero(), foe("a")]) == expected


def test_someone_incapacitated_cannot_fight():
    party = [hero(play={"wounds": [{"level": "incapacitated"}]}), foe("a")]
    assert "Aldo" in refusal(all_after, party, blow("aldo", "a"))


def test_alone_the_foe_is_typed_and_only_the_fighter_is_marked():
    aldo = after(hero(), do.start_combat(), do.fight_alone(level=2, offence=3, roll=0, their_roll=1))
    assert (aldo.penalty, aldo.play.combat.foe.offence) == (-2, 3)
    assert log(after(aldo, do.fight_alone(roll=1)))[-1] == "Good Sword, Very Hurt −2, dice +1 = Fair"
