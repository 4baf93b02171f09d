"""What every Fudge game's suggested characters are made with."""

from collections.abc import Iterable, Mapping
from dataclasses import field

from secondwind.core.record import Name, Text
from secondwind.core.rule_set import Entry, find
from secondwind.fudge.building.build import TraitList
from secondwind.fudge.building.edits import take_trait
from secondwind.fudge.character import F
from secondwind.fudge.ladder import Level


class Concept(Entry):
    """Lists hold catalogue ids, most wanted first. Whatever a campaign lacks is passed over."""

    groups: tuple[Name, ...] = ()
    skills: tuple[Name, ...] = ()
    attributes: Mapping[str, Level] = field(default_factory=dict)
    gifts: tuple[Name, ...] = ()
    weapons: tuple[Name, ...] = ()
    armour: Name = ""
    gear: Text = ""


def if_legal(before: F, after: F) -> F:
    """A step may not bend a rule that was whole."""
    bent = {each.key for each in before.bent_rules()}
    return after if all(each.key in bent for each in after.bent_rules()) else before


def with_attributes(character: F, concept: Concept) -> F:
    listed = {
        key: level for key, level in concept.attributes.items() if find(character.rules.attributes, key)
    }
    return if_legal(character, character.with_build(attributes=listed))


def with_traits(character: F, list_id: TraitList, keys: Iterable[str]) -> F:
    for trait in filter(None, (find(character.rules.traits(list_id), key) for key in keys)):
        character = if_legal(character, take_trait(character, list_id, trait.name))
    return character


def equipped(character: F, concept: Concept) -> F:
    """With the concept's gear, its weapons whose skills were learned and, if there are any, its armour."""
    rules, learned = character.rules, {each.skill.id for each in character.grown.learned}
    listed = filter(None, (find(rules.weapons, key) for key in concept.weapons))
    weapons = tuple(
        each.id for each in listed if (skill := rules.skill(each.rolled_with)) and skill.id in learned
    )
    armour = find(rules.armour, concept.armour) if weapons and concept.armour else None
    armed = character.with_build(weapons=weapons, armour=armour.id if armour else "")
    return armed.with_starting_gear(concept.gear)
