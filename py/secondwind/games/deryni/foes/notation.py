"""A Deryni NPC in a few typed words, as `Notation` describes."""

import re
from collections.abc import Iterable

from secondwind.core.foe_notation import Reading
from secondwind.core.rule_set import Entry, find, name_of
from secondwind.fudge.building.build import TraitPick
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.building.traits import Held
from secondwind.fudge.content import POWER
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import Build, Purchase
from secondwind.games.deryni.catalogue.entries import HUMAN
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.foes import reader
from secondwind.games.deryni.foes.lexicon import lexicon_of
from secondwind.mechanics.foes.words import clauses, words_in


def read(character: DeryniCharacter, text: str) -> Reading:
    reading, rules = reader.Reader(character, text), character.rules
    unread = reading.take_all()
    npc = reading.outfit.finished()
    arms = ((rules.weapons, npc.build.weapons), (rules.armour, filter(None, [npc.build.armour])))
    gone = [name_of((), key) for shelf, keys in arms for key in keys if not find(shelf, key)]
    return Reading(
        npc, unread, (*reading.doubts, *(f"The campaign's lists have no {each}." for each in gone))
    )


def opens(character: DeryniCharacter, text: str) -> bool:
    """A heading, a name with its level, an age, or armour. A Great Bear is none of those."""
    return any(
        each.heading or reader.OPENING.match(reader.shape_of(each.words[:12], lexicon_of(character.rules)))
        for each in clauses(text, reader.HEADINGS)[:1]
    )


def mentions(character: DeryniCharacter, text: str) -> bool:
    return bool(
        re.search("[AWM]|S[^x]|(?<!x)L", reader.shape_of(words_in(text), lexicon_of(character.rules)))
    )


def as_a_foe(character: DeryniCharacter) -> DeryniCharacter:
    """Gains and a group's defaults become picks. The blood brings its own skills."""
    build, rules = character.build, character.rules
    picks = tuple(
        Pick(each.skill.name, each.level, each.skill.id if rules.skill(each.skill.id) else "")
        for each in character.grown.standings.values()
        if each not in character.skills.starting
    )
    gifts, faults = (
        tuple(TraitPick(each.name, each.levels, each.entry.id if each.entry else "") for each in held)
        for held in (_gifts(character), character.traits.faults)
    )
    build = Build(
        age=None if build.age is None else character.grown.age,
        blood=build.blood,
        attributes={each.id: level for each, level in _attributes(character)},
        purchases=(Purchase("general", picks=picks),) if picks else (),
        gifts=gifts,
        faults=faults,
        weapons=build.weapons,
        armour=build.armour,
    )
    return DeryniCharacter(rules=rules, build=build)


def shown(character: DeryniCharacter) -> dict[str, str]:
    traits, build, armour = character.traits, character.build, character.equipment.armour
    rows: dict[str, Iterable[str]] = {
        "Blood": [traits.blood.name] * (build.blood != HUMAN),
        "Age": [str(character.grown.age)] * (build.age is not None),
        "Attributes": (f"{each.name} {level}" for each, level in _attributes(character)),
        "Skills": (f"{each.skill.name} {each.level}" for each in character.grown.standings.values()),
        "Weapons": (each.name for each in character.equipment.carried),
        "Armour": [armour.name] if armour else [],
        "Gifts": (each.name + _levels(each) for each in _gifts(character)),
        "Faults": (each.name + _levels(each) for each in traits.faults),
    }
    return {heading: text for heading, items in rows.items() if (text := ", ".join(items))}


def _attributes(character: DeryniCharacter) -> list[tuple[Entry, Level]]:
    chosen = (*character.build.attributes, POWER)
    return [(each, level) for each, level in character.grown.attributes if level or each.id in chosen]


def _gifts(character: DeryniCharacter) -> list[Held]:
    """Without the one that the blood brings."""
    brought = [each for each in character.traits.gifts if each.index is None]
    return [each for each in character.grown.gifts if each not in brought]


def _levels(held: Held) -> str:
    return f" {held.levels}" * (held.levels > 1 and (held.entry is None or held.entry.variable))
