from dataclasses import replace

import pytest

from secondwind.core.rule_set import find
from secondwind.fudge.building.build import TraitPick
from secondwind.fudge.building.edits import buy, pick_skill, set_attribute, take_trait
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import Purchase
from secondwind.games.deryni.building.quick_npc import quick_npc
from secondwind.games.deryni.content import DeryniRules
from secondwind.mechanics.catalogue.amendments import paste
from tests.games.deryni.building import RULES, bent, bought, general, under
from tests.playing import refusal
from tests.support import deryni

BOB = deryni(purchases=[bought("combat", 2, good="Sword, Lance", fair="Bow"), general()])


def slots(character, purchase=0):
    return sorted(f"{pick.name} {pick.level}" for pick in character.build.purchases[purchase].picks)


def test_a_new_purchase_goes_last_and_a_general_one_has_no_group():
    bob = buy(buy(deryni(), "focused", 2, "covert"), "general", 1, "covert")
    assert bob.build.purchases == (Purchase("focused", 2, "covert"), Purchase("general", 1, ""))


@pytest.mark.parametrize("method", ["broad", "focused", "repeated"])
def test_any_other_purchase_needs_a_group(method):
    assert buy(BOB, method, 2, "craft").build.purchases[-1] == Purchase(method, 2, "craft")
    assert refusal(buy, BOB, method, 2) == "Choose a skill group first."


def test_a_smaller_purchase_keeps_its_skills_though_they_no_longer_fit():
    bob = buy(BOB, "broad", 1, "combat", purchase=0)
    assert (slots(bob), len(bob.build.purchases)) == (slots(BOB), 2)
    assert list(bent(bob)) == ["slots-overfilled:combat:Good"]


def test_a_typed_skill_is_the_catalogues_if_it_has_one_and_otherwise_the_players_own():
    bob = pick_skill(pick_skill(BOB, 1, Level.FAIR, " first aid"), 1, Level.FAIR, " Yodelling ")
    assert bob.build.purchases[1].picks == (Pick("First Aid", 0, "first-aid"), Pick("Yodelling", 0))


@pytest.mark.parametrize(
    ("level", "skill", "replacing", "outcome"),
    [
        pytest.param("FAIR", "Axe", None, "Axe Fair, Bow Fair, Lance Good, Sword Good", id="fills"),
        pytest.param("GOOD", "Axe", 1, "Axe Good, Bow Fair, Sword Good", id="replaces"),
        pytest.param("GOOD", "Sword", 0, "Bow Fair, Lance Good, Sword Good", id="stays"),
        pytest.param("FAIR", "Sword", None, "Bow Fair, Lance Good, Sword Fair", id="moves"),
        pytest.param("GOOD", "Bow", 0, "Bow Good, Lance Good, Sword Fair", id="swaps up"),
        pytest.param("FAIR", "Lance", 2, "Bow Good, Lance Fair, Sword Good", id="swaps down"),
    ],
)
def test_a_purchase_never_holds_a_skill_twice(level, skill, replacing, outcome):
    assert ", ".join(slots(pick_skill(BOB, 0, Level[level], skill, replacing))) == outcome


def test_nor_one_of_the_players_own():
    bob = pick_skill(pick_skill(BOB, 1, Level.FAIR, "Yodelling"), 1, Level.FAIR, "yodelling")
    assert slots(bob, 1) == ["yodelling Fair"]


@pytest.mark.parametrize(("purchase", "replacing"), [(2, None), (3, None), (0, 3), (0, 4), (1, 0)])
def test_a_slot_that_another_tab_removed_is_refused(purchase, replacing):
    assert refusal(pick_skill, BOB, purchase, Level.FAIR, "Bow", replacing) == "That slot is no longer there."


def test_a_purchase_that_is_gone_is_not_bought_anew():
    assert refusal(buy, BOB, "broad", 1, "combat", purchase=2) == "That purchase is no longer there."


def test_a_skill_or_a_trait_needs_a_name():
    assert refusal(pick_skill, BOB, 0, Level.FAIR, " ") == "Type the skill's name first."
    assert refusal(take_trait, BOB, "gifts", " ") == "Type its name first."


def test_a_trait_is_looked_up_on_its_own_shelf_and_taken_at_its_cost():
    bob = under(paste(RULES, "faults", "Hunted (2)"), BOB)
    for list_id in ("gifts", "faults"):
        bob = take_trait(take_trait(bob, list_id, "hunted "), list_id, "healer")
    assert bob.build.gifts == (TraitPick("hunted", 1), TraitPick("Healer", 1, "healer"))
    assert bob.build.faults == (TraitPick("Hunted", 2, "hunted"), TraitPick("healer", 1))


@pytest.mark.parametrize(("chosen", "then"), [("FAIR", "MEDIOCRE"), ("GOOD", "GOOD"), ("POOR", "POOR")])
def test_power_follows_a_change_of_blood_unless_the_player_moved_it(chosen, then):
    bob = set_attribute(deryni(power="Great"), find(RULES.attributes, "Power").id, Level[chosen])
    assert replace(bob, build=replace(bob.build, blood="half")).traits.power == Level[then]


@pytest.mark.parametrize("attribute", ["agility", "rank"])
def test_setting_one_attribute_leaves_the_others(attribute):
    bob = set_attribute(deryni("Good", "Great"), attribute, Level.FAIR)
    assert bob.build.attributes == {"stamina": Level.GOOD, "power": Level.GREAT, attribute: Level.FAIR}


@pytest.mark.parametrize(
    ("power", "blood", "points"),
    [
        (None, "human", 0),
        (Level.TERRIBLE, "trace", 2),
        (Level.MEDIOCRE, "half", 6),
        (Level.FAIR, "full", 8),
        (Level.SUPERB, "full", 14),
    ],
)
def test_a_quick_npc_gets_the_blood_nearest_to_its_power(power, blood, points):
    npc = quick_npc(deryni(), Level.GOOD, power)
    assert (npc.build.blood, npc.stamina_boxes, npc.power_pool) == (blood, 5, points)


def test_a_quick_npc_has_its_power_even_if_the_campaign_lists_no_blood():
    assert quick_npc(under(DeryniRules(), deryni()), power=Level.GOOD).power_pool == 10
