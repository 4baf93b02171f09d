"""A pool's numbers for every pair of attributes, and a character in words."""

from itertools import product
from random import Random

import pytest

from secondwind.games import GAMES
from secondwind.games.vers.build import ASPECTS, Ability
from tests.playing import after, do, refusal
from tests.support import vers

ATTRIBUTES = range(-2, 8)


def reminders(character):
    return {each.code: each.text for each in character.reminders()}


def lines(facts):
    return [f"{fact.full_label} {fact.value}" for fact in facts]


@pytest.mark.parametrize("minimum", [0, 5])
def test_each_pool_is_twice_stamina_plus_resolve_and_starts_full(minimum):
    for stamina, resolve in product(ATTRIBUTES, repeat=2):
        size = max(minimum, stamina + stamina + resolve + resolve)
        pools = vers(stamina, resolve, options={"minimum_pool": minimum}).pools
        assert [(pool.size, pool.available) for pool in pools] == [(size, size)] * 2


@pytest.mark.parametrize("bonus", [-9, -1, 0, 3])
def test_energy_adds_its_bonus_after_the_minimum_and_loses_twice_the_focus_penalty(bonus):
    for distracted, flustered, disoriented, distraught in product(range(4), range(3), range(2), range(2)):
        focus = {"distracted": distracted, "flustered": flustered, "disoriented": disoriented}
        play = {"conditions": focus | {"distraught": distraught, "impaired": 1}}
        fatigue, energy = vers(1, 1, source={"bonus": bonus}, options={"minimum_pool": 6}, play=play).pools
        assert (fatigue.size, energy.size) == (6, max(0, 6 + bonus - 2 * flustered - 4 * disoriented))
        assert energy.size + energy.lost == energy.whole == max(0, 6 + bonus)


@pytest.mark.parametrize(
    ("options", "stamina", "resolve", "limits"),
    [
        ({}, 4, 2, [4, 2]),
        ({}, 0, -1, [1, 1]),
        ({"energy_limit": "stamina"}, 4, 2, [4, 4]),
        ({"turn_limit": "flat"}, 4, 2, [None, None]),
    ],
)
def test_the_turn_limit_is_an_attribute_of_at_least_one(options, stamina, resolve, limits):
    assert [pool.turn_limit for pool in vers(stamina, resolve, options=options).pools] == limits


@pytest.mark.parametrize(
    ("size", "costs"),
    [("simple", {"none": 1, "tiring": 2, "trivial": 0}), ("complex", {"none": 3, "tiring": 6, "trivial": 0})],
)
def test_tiring_doubles_a_cost_and_trivial_removes_it(size, costs):
    assert {aspect: Ability(size=size, aspect=aspect).cost for aspect in costs} == costs


def test_tiring_is_an_aspect_worth_minus_one_and_trivial_plus_one():
    assert {name: value for name, (_, value) in ASPECTS.items()} == {"none": 0, "tiring": -1, "trivial": 1}


@pytest.mark.parametrize(("on", "off"), [("fatigue", "energy"), ("energy", "fatigue")])
def test_a_pool_that_is_off_is_not_shown_and_pays_for_nothing(on, off):
    ann = vers(options={"pools": on})
    assert [pool.name for pool in ann.pools] == [on]
    assert refusal(after, ann, do.act(Ability(pool=off))) == f"{off.title()} is not in use under these rules."


def test_an_average_person_is_told_of_having_no_points():
    assert reminders(vers(0, 0))["empty-pool"].startswith("No Fatigue and Energy points at all")
    assert reminders(vers(0, 0, source={"bonus": 1}))["empty-pool"].startswith("No Fatigue points at all")
    assert "empty-pool" not in reminders(vers(0, 0, options={"minimum_pool": 1}))


def test_a_turn_limit_below_three_is_pointed_out():
    assert reminders(vers(3, 2)) == {
        "complex-never-fits": "A Complex Action (3) never fits the Turn limit for Energy."
    }
    assert reminders(vers(3, 4)) == reminders(vers(1, 1, options={"turn_limit": "flat"})) == {}


def test_a_quick_npc_is_two_numbers_and_average_without_them():
    quick_npc = GAMES["vers"].edits["quick_npc"]
    assert quick_npc(vers(), 2, -1).tagline == "Stamina 2, Resolve −1"
    assert quick_npc(vers()).tagline == "Stamina 0, Resolve 0"


def test_a_new_ability_draws_on_a_pool_in_use_and_their_number_is_bounded():
    add_ability = GAMES["vers"].edits["add_ability"]
    (new,) = add_ability(vers(options={"pools": "fatigue"}), Random(0)).build.abilities
    assert new.pool == "fatigue"
    reason = "A character may have 200 abilities at most."
    assert refusal(add_ability, vers(abilities=[{}] * 200), Random(0)) == reason


def test_the_sheet_in_words():
    ward = {"name": "Ward", "pool": "energy", "size": "complex", "aspect": "tiring", "sustained": True}
    source = {"name": "Faith", "bonus": 2, "replenishes": "At dawn"}
    ann = vers(-1, 4, source=source, abilities=[ward, {}], story="A pilgrim")
    assert lines(ann.background_facts() + ann.sheet_facts()) == [
        "Story: Story A pilgrim",
        "Attributes: Stamina −1",
        "Attributes: Resolve 4",
        "Pools: Fatigue 6",
        "Pools: Energy 8",
        "Power Source: Source Faith",
        "Power Source: Bonus +2",
        "Power Source: Replenishes At dawn",
        "Abilities: Ward (Complex, Sustained, Tiring, 6 Energy)",
        "Abilities: Simple Action (Simple, Instant, 1 Fatigue)",
    ]


def test_what_is_blank_is_left_off_the_sheet():
    ann = vers(story=" ")
    assert {fact.heading for fact in ann.background_facts() + ann.sheet_facts()} == {"Attributes", "Pools"}


def test_play_in_words():
    ann = after(vers(), do.act(Ability("Light", "energy", sustained=True)), do.suffer("flustered"))
    assert lines(ann.play_facts()) == [
        "In play: Fatigue 12 of 12",
        "In play: Energy 9 of 10",
        "Sustaining: Light (1 reserved)",
        "Conditions: Flustered x1",
    ]
