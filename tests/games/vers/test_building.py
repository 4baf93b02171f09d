"""Attributes, skills and suggested characters."""

from dataclasses import replace
from random import Random

import pytest

from secondwind.files import codec, starter
from secondwind.files.stat_block import stat_block
from secondwind.games.vers import edits, forecast
from secondwind.games.vers.build import Build
from tests.playing import refusal
from tests.support import vers

CONCEPTS = {each["name"]: each["build"] for each in starter.content("vers-concepts")}
AXE = {"name": "Axe", "rank": 2, "attribute": "strength"}


def test_a_sheet_with_only_stamina_and_resolve_has_no_new_facts_to_approve():
    assert vers(0, 2, abilities=[{"name": "Cut"}]).facts_for_review("sheet") == {
        "attributes.stamina": "0",
        "attributes.resolve": "2",
        "pools.fatigue": "4",
        "pools.energy": "4",
        "abilities:Cut": "(Simple, Instant, 1 Fatigue)",
    }


def test_the_stat_block_has_attributes_skills_and_what_abilities_roll():
    skills, abilities = [AXE, {"name": "Lore", "rank": -1}], [{"name": "Hew", "skill": "axe"}]
    block = stat_block(vers(strength=2, charisma=-1, skills=skills, abilities=abilities)).splitlines()
    assert "Attributes: Strength 2, Stamina 3, Resolve 3, Charisma −1" in block
    assert "Skills: Axe 2 (Strength), Lore −1" in block
    assert "Abilities: Hew (Simple, Instant, 1 Fatigue, rolls Strength + Axe)" in block


def test_namesakes_get_ids_of_their_own():
    skills = vers(skills=[AXE, AXE, {"id": "axe-2"}, {"name": "Bow", "id": "axe-2"}]).build.skills
    assert [each.id for each in skills] == ["axe", "axe-3", "axe-2", "bow"]


def test_an_ability_follows_its_skill_through_a_change_of_name():
    build = vers(skills=[AXE], abilities=[{"skill": "axe"}]).build
    renamed = replace(build, skills=(replace(build.skills[0], name="Hatchet"),))
    assert renamed.rolled_with(build.abilities[0]) == ["Strength", "Hatchet"]


def test_skills_stop_at_a_number_that_can_be_drawn():
    full = edits.add_skill(vers(skills=[AXE] * 199), Random(1))
    assert refusal(edits.add_skill, full, Random(2)) == "A character may have 200 skills at most."


@pytest.mark.parametrize("pools", ["both", "fatigue", "energy"])
@pytest.mark.parametrize("name", CONCEPTS)
def test_a_suggested_character_can_use_every_ability_at_once(name, pools):
    character = edits.suggest(
        vers(options={"pools": pools, "power_level": 3}), codec.read(CONCEPTS[name], Build)
    )
    build = character.build
    assert character.reminders() == []
    assert [forecast.obstacle(character, each) for each in build.abilities] == [None] * len(build.abilities)
    assert (character.bent_rules(), [each.left for each in character.budgets()]) == ([], [0, 0, 0])
    assert len(character.weapons + character.armour) == len(build.weapons + build.armour)
    assert all(build.skill(each.skill) for each in build.abilities if each.skill)
    assert not any(each.unknown for each in (build, *build.skills, *build.abilities))
