"""What a suggested character carries."""

from dataclasses import replace

import pytest

from secondwind.files import codec, starter
from secondwind.games.deryni.building.suggestion import Concept, suggest
from tests.support import Tab, deryni
from tests.ui.user import User

CONCEPTS = [(game, each) for game in ("deryni", "vers") for each in starter.content(f"{game}-concepts")]
KNIGHT = CONCEPTS[0][1]


def suggested(game, name):
    tab = Tab()
    tab.show(dialog="new", args={"rules": game})
    User(tab).tap(name)
    return tab


@pytest.mark.parametrize(("game", "concept"), CONCEPTS, ids=[each["name"] for _, each in CONCEPTS])
def test_every_concept_brings_its_gear(game, concept):
    assert suggested(game, concept["name"]).here.kit.gear == concept["gear"] != ""


@pytest.mark.parametrize(
    ("name", "weapons", "armour"),
    [("Knight", ("sword", "lance"), "mail"), ("Forester", ("bow", "dagger"), "leather"), ("Priest", (), "")],
)
def test_only_weapons_that_were_learned_are_carried(name, weapons, armour):
    character = suggested("deryni", name).here
    assert (character.build.weapons[:2], character.build.armour) == (weapons, armour)
    assert {each.skill for each in character.equipment.carried} <= {
        each.skill.id for each in character.grown.learned
    }


def test_what_a_campaign_does_not_list_is_passed_over():
    bob = deryni()
    bob = replace(bob, rules=replace(bob.rules, weapons=bob.rules.weapons[1:], armour=()))
    build = suggest(bob, codec.read(KNIGHT, Concept), 25, "human").build
    assert (build.weapons[0], build.armour) == ("lance", "")


def test_gear_that_was_typed_stays():
    tab = suggested("deryni", "Priest")
    tab.write(tab.app.navigation.key, "kit.gear", "My father's ring")
    tab.edit(edit="suggest", concept=KNIGHT, age=25, blood="human", label="")
    assert tab.here.kit.gear == "My father's ring"
