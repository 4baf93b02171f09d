"""Whoever is saved as a foe comes back the same, and no text can break the reader."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from secondwind.core.refusal import Refusal
from secondwind.files import codec
from secondwind.files.limits import require_readable
from secondwind.fudge.building.build import TraitPick
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.ladder import SEVEN_LEVELS, Level
from secondwind.games import GAMES
from secondwind.games.deryni.building.build import Build, Purchase
from secondwind.games.vers import build as vers_build
from tests.mechanics.foes.parsing import band, parser
from tests.support import deryni, example, vers

OWN = (
    "Bear baiting",
    "Lore, old",
    "good manners",
    "Rule 34",
    "Sword (left)",
    "Age",
    "Wolf",
    "x3",
    "弓術",
    "Mail",
)
NAMES = (
    "Bandit 2",
    "Hugh, Lord of Fen",
    "Great Sword",
    "3 Fingers",
    "Wolves",
    "Guard with a spear",
    "Rat x2",
    "Éloi",
)


def some(rng, choices, most):
    return rng.sample(list(choices), rng.randint(0, most))


def any_deryni(rng):
    rules, levels = deryni().rules, list(SEVEN_LEVELS)

    def purchase():
        picks = [Pick(each.name, rng.choice(levels), each.id) for each in some(rng, rules.skills, 4)]
        picks += [Pick(name, rng.choice(levels)) for name in some(rng, OWN, 2)]
        return Purchase("broad", 1, rng.choice(rules.groups).id, tuple(picks))

    def traits(list_id):
        listed = [TraitPick(each.name, rng.randint(1, 3), each.id) for each in some(rng, list_id, 3)]
        return (*listed, *(TraitPick(name, rng.randint(1, 3)) for name in some(rng, OWN, 1)))

    build = Build(
        age=rng.choice([None, 0, 45]),
        blood=rng.choice(rules.bloods).id,
        attributes={each.id: rng.choice(levels) for each in some(rng, rules.attributes, 7)},
        purchases=tuple(purchase() for _ in range(rng.randint(0, 3))),
        gifts=traits(rules.gifts),
        faults=traits(rules.faults),
        weapons=tuple(each.id for each in some(rng, rules.weapons, 3)),
        armour=rng.choice(["", *(each.id for each in rules.armour)]),
    )
    return replace(deryni(), build=build)


def any_vers(rng):
    attributes, names = ("", *vers_build.ATTRIBUTES), (*OWN, "Claws", "Stamina", "Simple", "Source")
    build = vers_build.Build(
        **{name: rng.randint(-3, 12) for name in some(rng, vers_build.ATTRIBUTES, 9)},
        skills=tuple(
            vers_build.Skill(name, rng.randint(-2, 12), rng.choice(attributes))
            for name in some(rng, names, 4)
        ),
        source=rng.choice([vers_build.Source(), vers_build.Source(rng.choice(names), 2, "at dawn, or 6")]),
    )
    abilities = tuple(
        vers_build.Ability(
            name,
            rng.choice(vers_build.POOLS),
            rng.choice(list(vers_build.COSTS)),
            rng.choice(list(vers_build.ASPECTS)),
            sustained=rng.random() < 0.5,
            attribute=rng.choice(attributes),
            skill=rng.choice(["", *(each.id for each in build.skills)]),
        )
        for name in some(rng, names, 3)
    )
    return replace(vers(), build=replace(build, abilities=abilities))


def as_played(npc):
    if npc.game == "vers":
        return replace(npc.build, story="")
    build, traits = npc.build, npc.traits
    skills = {
        each.skill.name: each.level for each in npc.skills.skill_levels.values() if each.level > Level.POOR
    }
    held = [[(each.name, each.levels) for each in list_id] for list_id in (traits.gifts, traits.faults)]
    return build.age, traits.blood, traits.attributes, skills, held, build.weapons, build.armour


def saved_and_called_for(npc):
    foe = parser(npc.game, npc.rules).foe_from(npc)
    again = band(f"{foe.name} x2", npc.game, rules=npc.rules, foes=(foe,))
    assert (again.foe, again.count, again.unread, again.doubts) == (foe, 2, (), ())
    return again.npc


@pytest.mark.parametrize("anyone", [any_deryni, any_vers])
def test_a_saved_foe_plays_as_the_npc_did(anyone):
    for seed in range(150):
        rng = Random(seed)
        npc = replace(anyone(rng), name=rng.choice(NAMES))
        assert as_played(saved_and_called_for(npc)) == as_played(npc), seed


@pytest.mark.parametrize("name", ["knight", "adept", "spy"])
def test_a_built_character_keeps_its_levels_and_its_story(name):
    npc = example(name)
    again = saved_and_called_for(npc)
    assert as_played(again) == as_played(npc)
    assert npc.build.story in again.gm.notes


@pytest.mark.parametrize("game", GAMES)
def test_any_text_is_read_or_refused(game):
    scraps = (
        *[
            "Wolf",
            "Sword",
            "Good",
            "Fair",
            "leather",
            "age",
            "Gift",
            "with",
            "a",
            "and",
            "no",
            "only",
            "Power",
            "Stamina",
            "blood",
            "source",
            "rolls",
            "Simple",
            "s",
        ],
        *["x3", "3", "0", "-1", "+2", "x", "1.5", "²", "½", "٣", "99999999", "ß", "İ", "🐺"],
        *',;:()"“.-/&+*|=\n\t',
    )
    table, read = parser(game), 0
    for seed in range(1500):
        rng = Random(seed)
        text = "".join(each + rng.choice(["", " ", " "]) for each in rng.choices(scraps, k=rng.randint(1, 9)))
        bands = []
        with suppress(Refusal):
            bands = table.parse(text)
        for each in bands:
            require_readable(each.npc, type(each.npc)(rules=each.npc.rules))
            assert codec.read(codec.write(each.npc.build), type(each.npc.build)) == each.npc.build
            assert each.npc.name.strip(), text
            assert all(stretch in each.npc.gm.notes for stretch in each.unread)
            read += 1
    assert read > 1000
