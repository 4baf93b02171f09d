"""Character Points, Gift levels and Attribute steps."""

import pytest

from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import Build, Purchase, points_at
from secondwind.games.deryni.content import DeryniRules
from secondwind.mechanics.catalogue.amendments import paste, remove_entry
from tests.games.deryni.building import RULES, bought, focused, general, held, under
from tests.playing import refusal
from tests.support import deryni


def attributes(character):
    return {entry.name: str(level) for entry, level in character.traits.attributes}


def test_points_at_every_age():
    decades = [points for points in range(6, 16) for _ in range(10)]
    assert [points_at(age) for age in range(130)] == [3] * 14 + [4] * 4 + [5] * 12 + decades


def test_a_blank_age_counts_as_a_young_adults():
    assert deryni().traits.points.terms == (("With no age yet", 5),)


@pytest.mark.parametrize(
    ("method", "points", "slots"),
    [
        ("broad", 1, "3 Fair, 1 Mediocre"),
        ("broad", 2, "2 Good, 4 Fair"),
        ("broad", 3, "4 Good, 4 Fair, 1 Mediocre"),
        ("broad", 4, "1 Great, 4 Good, 4 Fair, 4 Mediocre"),
        ("focused", 1, "1 Good, 1 Mediocre"),
        ("focused", 2, "1 Great, 1 Good, 1 Fair"),
        ("repeated", 2, "6 Fair, 2 Mediocre"),
        ("repeated", 5, "15 Fair, 5 Mediocre"),
        ("general", 1, "3 Fair"),
    ],
)
def test_what_points_buy(method, points, slots):
    assert ", ".join(f"{n} {level}" for level, n in Purchase(method, points).slots.items()) == slots


@pytest.mark.parametrize(
    ("method", "points"), [("broad", 5), ("focused", 3), ("repeated", 1), ("general", 2)]
)
def test_nothing_else_is_on_the_chart(method, points):
    assert refusal(Purchase, method, points).startswith(f"There is no {method} purchase of {points} point")


def test_free_slots_are_counted_best_first_and_go_below_zero():
    (purchase,) = deryni(purchases=[bought("combat", fair="Sword", great="Bow")]).build.purchases
    assert list(purchase.free_slots.items()) == [(Level.GREAT, -1), (Level.FAIR, 2), (Level.MEDIOCRE, 1)]


def test_points_show_their_arithmetic():
    budget = deryni(age=30, purchases=[bought("combat", 3), focused("covert"), general()]).traits.points
    assert budget.terms == (
        ("At age 30", 6),
        ("Combat, many skills", -3),
        ("Covert, fewer but better", -1),
        ("General, any skills", -1),
    )
    assert (budget.given, budget.spent, budget.left) == (6, 5, 1)


def test_gifts_are_paid_for_by_one_free_level_and_the_levels_of_faults():
    bob = deryni(gifts=held("Ambidextrous", Patron=2), faults=held("Lame", Enemy=3))
    assert dict(bob.traits.gift_budget.terms) == {
        "Free for everyone": 1,
        "Lame": 1,
        "Enemy": 3,
        "Ambidextrous": -1,
        "Patron": -2,
    }


def test_a_trait_of_fixed_size_has_the_campaigns_levels_whatever_the_file_says():
    assert deryni(faults=held(Lame=3)).traits.faults[0].levels == 1


@pytest.mark.parametrize(("chosen", "cost"), [(1, 2), (2, 2), (3, 3)])
def test_a_variable_trait_costs_at_least_its_listed_levels(chosen, cost):
    bob = under(paste(RULES, "gifts", "Patron (2+)"), deryni(gifts=held(Patron=chosen)))
    assert bob.traits.gifts[0].levels == cost


def test_full_blood_brings_its_gift_first_and_uses_up_the_free_level():
    traits = deryni(power="Fair", gifts=held("Ambidextrous", "Second Sight")).traits
    assert [(gift.name, gift.index) for gift in traits.gifts] == [
        ("Deryni Full Blood", None),
        ("Ambidextrous", 0),
        ("Second Sight", 1),
    ]
    assert traits.gift_budget.left == -2


def test_full_blood_is_not_paid_for_twice():
    assert deryni(power="Fair", gifts=held("Deryni Full Blood")).traits.gift_budget.left == 0


@pytest.mark.parametrize(
    ("blood", "power", "gift_levels", "tagline"),
    [
        ("human", None, 1, "Human, 24"),
        ("trace", Level.POOR, 1, "Trace Deryni, 24"),
        ("half", Level.MEDIOCRE, 1, "Half Deryni, 24"),
        ("full", Level.FAIR, 0, "Full Deryni, 24"),
    ],
)
def test_blood_sets_power(blood, power, gift_levels, tagline):
    bob = deryni(blood=blood, age=24)
    assert (bob.traits.power, bob.traits.gift_budget.left, bob.tagline) == (power, gift_levels, tagline)


def test_a_human_has_no_power_whatever_was_chosen_before():
    bob = deryni(power="Superb", blood="human")
    assert (bob.power_pool, bob.traits.steps.left, bob.tagline) == (0, 0, "Human")
    assert "Power" not in attributes(bob)


def test_attributes_trade_step_for_step_and_gifts_pay_for_more():
    moved = {"strength": "Superb", "rank": "Poor"}
    bob = deryni(attributes=moved, gifts=held("Additional Attribute Level", "Additional Attribute Level"))
    assert bob.traits.steps.terms == (
        ("Rank Poor", 2),
        ("Strength Superb", -3),
        ("Additional Attribute Level", 2),
    )


@pytest.mark.parametrize(("blood", "steps"), [("full", -1), ("half", -2), ("trace", -3)])
def test_power_is_counted_from_the_bloods_level(blood, steps):
    assert deryni(power="Good", blood=blood).traits.steps.terms == (("Power Good", steps),)


def test_rank_comes_first_and_power_last():
    bob = under(paste(RULES, "attributes", "Willpower"), deryni(power="Fair"))
    names = ["Rank", "Strength", "Agility", "Stamina", "Perception", "Damage Capacity", "Willpower", "Power"]
    assert list(attributes(bob)) == names


@pytest.mark.parametrize(("level", "shown"), [("Good", "Good"), ("Poor", "Poor"), ("Fair", None)])
def test_an_attribute_that_the_campaign_drops_stays_only_if_it_was_moved(level, shown):
    bob = deryni(attributes={"Perception": level})
    bob = under(remove_entry(RULES, "attributes", "perception"), bob)
    assert attributes(bob).get("Perception") == shown


def test_a_character_opens_under_an_empty_catalogue():
    bob = under(DeryniRules(), deryni("Good", "Great"))
    fair = dict.fromkeys(("Rank", "Strength", "Agility", "Damage Capacity"), "Fair")
    assert attributes(bob) == fair | {"Stamina": "Good", "Power": "Great"}
    assert under(DeryniRules(), deryni(power="Great", blood="human")).power_pool == 0


def test_an_attribute_cannot_be_given_twice():
    assert (
        refusal(Build, attributes={"Rank": Level.GOOD, "rank": Level.POOR}) == "An Attribute is given twice."
    )


def test_a_blank_blood_is_human():
    assert Build(blood=" ").blood == "human"
