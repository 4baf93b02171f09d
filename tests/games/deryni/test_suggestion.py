from dataclasses import replace

import pytest

from secondwind.files import codec, starter
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.suggestion import Concept, suggest
from secondwind.games.deryni.content import DeryniRules
from secondwind.mechanics.catalogue.amendments import paste, remove_entry
from tests.games.deryni.building import RULES, bent, under
from tests.support import deryni

CONCEPTS = {each["id"]: codec.read(each, Concept) for each in starter.content("deryni-concepts")}


def suggested(concept="knight", age=24, blood="human", rules=RULES):
    return suggest(
        under(rules, deryni()), CONCEPTS.get(concept) if isinstance(concept, str) else concept, age, blood
    )


def spending(character):
    return [(each.group, each.points) for each in character.build.purchases]


def picks(character, purchase=0):
    return [pick.name for pick in character.build.purchases[purchase].picks]


@pytest.mark.parametrize("blood", ["human", "trace", "half", "full"])
@pytest.mark.parametrize("concept", CONCEPTS)
def test_every_suggestion_is_legal_and_leaves_nothing_to_spend(concept, blood):
    for age in (9, 16, 24, 35, 52, 85):
        character = suggested(concept, age, blood)
        assert (character.build.age, character.build.blood, bent(character)) == (age, blood, {})
        assert [each.text for each in character.reminders()] == ["Still blank: family and rank, story."]
        chosen = [skill.id for _, _, skill in character.skills.picks]
        assert len(set(chosen)) == len(chosen)


def test_a_knight_is_best_at_what_a_knight_wants_most():
    knight = suggested(age=40)
    assert spending(knight) == [("combat", 3), ("courtly", 2), ("athletic", 2)]
    assert picks(knight)[:6] == ["Sword", "Riding", "Lance", "Shield", "Tactics", "Dodge"]
    assert knight.build.attributes == CONCEPTS["knight"].attributes
    assert [each.name for each in knight.build.faults] == ["Code of Honour"]


@pytest.mark.parametrize(
    ("blood", "second"), [("human", "courtly"), ("trace", "courtly"), ("half", "courtly"), ("full", "deryni")]
)
def test_deryni_skills_come_second_for_those_with_the_power_to_fill_a_purchase(blood, second):
    assert [group for group, _ in spending(suggested(blood=blood))] == ["combat", second]


def test_a_concept_that_starts_with_deryni_skills_gets_them_first_unless_it_is_human():
    adept = Concept("Adept", groups=("deryni", "knowledge"))
    assert spending(suggested(adept, blood="full")) == [("deryni", 2), ("knowledge", 2), ("combat", 1)]
    assert spending(suggested(adept)) == [("knowledge", 3), ("combat", 2)]


def test_no_slot_goes_on_what_the_blood_gives_as_well_for_free():
    adept = Concept("Adept", groups=("deryni",), skills=("mind-shields", "handfire"))
    chosen = picks(suggested(adept, blood="full"))
    assert ("Mind Shields" in chosen, "Handfire" in chosen) == (False, True)


def test_nor_on_what_it_gives_better():
    assert picks(suggested(age=16, blood="full"), 1) == ["Truth-Reading", "Mind-Speech", "Rapport", "Warding"]


def test_a_concepts_own_order_holds_if_it_starts_with_one_of_two_deryni_groups():
    rules = paste(RULES, "groups", "Wards: Warding, Scrying, Rapport, Compulsion")
    adept = suggested(Concept("Adept", groups=("deryni", "knowledge")), blood="full", rules=rules)
    assert [group for group, _ in spending(adept)] == ["deryni", "knowledge", "combat"]


def test_a_skill_in_two_groups_is_picked_last_as_it_can_cost_a_default():
    rules = paste(RULES, "groups", "Sea: Riding, Knots, Rigging, Diving, Nets", replacing=False)
    assert picks(suggested(Concept("Sailor", groups=("sea",)), rules=rules)) == [
        "Knots",
        "Rigging",
        "Diving",
        "Nets",
    ]


def test_what_the_campaign_lacks_is_passed_over():
    rules = RULES
    for list_id, entry in (("groups", "combat"), ("faults", "code-of-honour"), ("gifts", "fine-warhorse")):
        rules = remove_entry(rules, list_id, entry)
    knight = suggested(rules=rules)
    assert (spending(knight), bent(knight)) == ([("courtly", 3), ("athletic", 2)], {})
    assert ([each.name for each in knight.build.gifts], knight.build.faults) == (["Damage Resistant"], ())


def test_attributes_that_would_not_balance_are_left_at_fair():
    lacking = replace(RULES, attributes=tuple(each for each in RULES.attributes if each.id != "agility"))
    assert suggested(rules=lacking).build.attributes == {}
    assert suggested(replace(CONCEPTS["knight"], attributes={"rank": Level.GOOD})).build.attributes == {}


def test_a_suggestion_stays_legal_with_too_many_points_or_no_catalogue_at_all():
    for character in (suggested(age=999), suggested(rules=DeryniRules())):
        assert bent(character) == {}
        assert character.traits.points.left > 0
