"""The catalogue that ships: big enough to build from, and honest about what is ours."""

from collections import Counter

import pytest

from secondwind.core.rule_set import find
from secondwind.files import starter
from secondwind.fudge.ladder import SEVEN_LEVELS
from secondwind.games.deryni.content import DeryniRules
from tests.games.deryni.building import RULES, bent
from tests.support import example

FROM_THE_RULEBOOK = {
    "attributes": {"Rank", "Strength", "Agility", "Stamina", "Perception", "Damage Capacity", "Power"},
    "bloods": {"Human", "Full"},
    "wounds": {"Scratch", "Hurt", "Very Hurt", "Critical", "Mortal"},
    "skills": {"Meditation", "Arcane Lore"},
    "gifts": {
        *("Additional Attribute Level", "Ambidextrous", "Blocker", "Damage Resistant"),
        *("Deryni Full Blood", "Deryni Priest", "Unknown Benefit"),
    },
    "faults": {
        *("Black Sheep", "Blocked Deryni", "Illiterate", "Lame"),
        *("Duties and Responsibilities", "Unknown Background"),
    },
}


def test_ten_groups_can_each_fill_the_thirteen_slots_of_a_four_point_purchase():
    assert len(RULES.groups) >= 10
    assert min(len(set(group.skills)) for group in RULES.groups) >= 13


def test_every_skill_is_in_a_group_and_few_are_in_two_since_that_can_cost_a_default():
    listings = Counter(key for group in RULES.groups for key in group.skills)
    assert set(listings) == {skill.id for skill in RULES.skills}
    assert 110 <= len(listings) <= 140
    assert 1 <= listings.total() - len(listings) <= 5


def test_the_groups_that_the_rulebook_names_are_there():
    assert {"Deryni", "Covert", "Knowledge", "Religious", "Craft"} <= {group.name for group in RULES.groups}


@pytest.mark.parametrize("list_id", DeryniRules.LISTS)
def test_only_what_the_rulebook_gives_is_marked_as_the_rulebooks(list_id):
    others = {each.name: each.origin for each in RULES.entries(list_id) if each.origin != "starter"}
    assert others == dict.fromkeys(FROM_THE_RULEBOOK.get(list_id, ()), "rulebook")


@pytest.mark.parametrize("list_id", DeryniRules.LISTS)
def test_no_two_entries_share_an_id_or_a_name(list_id):
    entries = RULES.entries(list_id)
    assert len({each.id for each in entries}) == len({each.slug for each in entries}) == len(entries)


@pytest.mark.parametrize("list_id", ["gifts", "faults", "ranks", "bloods"])
def test_what_a_name_alone_does_not_explain_has_a_line_of_description(list_id):
    assert [each.name for each in RULES.entries(list_id) if not each.note] == []


def test_the_rulebooks_gifts_and_faults_cost_one_level_and_some_may_be_more():
    official = [each for each in (*RULES.gifts, *RULES.faults) if each.origin == "rulebook"]
    assert {each.levels for each in official} == {1}
    assert {each.name for each in official if each.variable} == {
        *(
            "Additional Attribute Level",
            "Unknown Benefit",
            "Duties and Responsibilities",
            "Unknown Background",
        )
    }


@pytest.mark.parametrize("name", ["Deryni Formal Training", "Healer"])
def test_a_gift_whose_cost_we_had_to_guess_is_starter_content(name):
    gift = find(RULES.gifts, "", name)
    assert (gift.levels, gift.origin) == (1, "starter")


def test_humans_may_learn_two_of_the_deryni_groups_skills():
    skills = RULES.skills_of(find(RULES.groups, "deryni"))
    assert [each.name for each in skills if not each.deryni_only] == ["Meditation", "Arcane Lore"]


def test_each_level_of_rank_has_a_meaning():
    assert [rank.level for rank in RULES.ranks] == list(SEVEN_LEVELS)


def test_each_deryni_blood_starts_with_deryni_skills():
    for blood in RULES.bloods:
        assert {RULES.skill(key).deryni_only for key in blood.skills} == (
            set() if blood.power is None else {True}
        )


def test_there_are_scores_for_actions_and_powers_both_timed_and_not():
    assert len(RULES.scores) >= 25
    assert len({(score.kind, score.every > 0) for score in RULES.scores}) == 4


def test_the_concepts_name_only_what_the_catalogue_has():
    for concept in starter.content("deryni-concepts"):
        wanted = {list_id: concept[list_id] for list_id in ("groups", "skills", "gifts", "attributes")}
        for list_id, keys in (wanted | {"faults": [concept["fault"]]}).items():
            assert set(keys) <= {each.id for each in RULES.entries(list_id)}, concept["name"]


@pytest.mark.parametrize("name", [each.file[:-5] for each in starter.examples() if each.game == "deryni"])
def test_an_example_gives_its_reason_for_any_rule_that_it_bends(name):
    character = example(name)
    assert set(character.build.reasons) == set(bent(character))
