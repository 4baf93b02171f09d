"""Changes to a VERS build that are more than setting one field."""

from dataclasses import replace
from random import Random
from typing import Literal

from secondwind.core.mechanic import edit
from secondwind.core.record import Name, Record, Text
from secondwind.core.refusal import Refusal
from secondwind.games.vers.build import Ability, Attribute, Build, Purchase, Skill, Source
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.growth import new_skill

_MOST_OF_A_KIND = 200


def _with_another(character: VersCharacter, name: str, new: Record) -> VersCharacter:
    held = getattr(character.build, name)
    if len(held) >= _MOST_OF_A_KIND:
        raise Refusal(
            f"A character may have {_MOST_OF_A_KIND} {name.replace('bought', 'things bought')} at most."
        )
    return character.with_build(**{name: (*held, new)})


@edit
def add_ability(character: VersCharacter, rng: Random) -> VersCharacter:
    """Its id is random, so that it is never taken for an ability that was removed while it was sustained."""
    new = Ability(pool=character.pools[-1].name, id=_random_id(rng), rank=int(not character.pools_only))
    return _with_another(character, "abilities", new)


@edit
def add_skill(character: VersCharacter, rng: Random, skill: Name = "") -> VersCharacter:
    """The listed `skill`, or else one of the player's own.

    An own skill's id is random, so that an ability which named a removed skill never rolls this one.
    """
    build = character.build
    new = new_skill(skill, skill, character.rules) if skill else Skill(id=_random_id(rng))
    if skill and (build.skill(new.id) or build.skill(new.name)):
        raise Refusal(f"{character.title} has {new.name} already.")
    return _with_another(character, "skills", replace(new, rank=1))


@edit
def add_purchase(
    character: VersCharacter, rng: Random, kind: Literal["advantages", "bought"]
) -> VersCharacter:
    return _with_another(character, kind, Purchase(points=1, id=_random_id(rng)))


@edit
def carry(
    character: VersCharacter, kind: Literal["weapons", "armour"], entry: Name, *, carried: bool
) -> VersCharacter:
    others = tuple(each for each in getattr(character.build, kind) if each != entry)
    return character.with_build(**{kind: others + (entry,) * carried})


@edit
def pools_only(character: VersCharacter, stamina: Attribute = 0, resolve: Attribute = 0) -> VersCharacter:
    """For someone who wants nothing but Fatigue and Energy. A campaign keeps its own Power Level."""
    rules = character.rules
    if not rules.campaign:
        rules = replace(rules, options=replace(rules.options, power_level=None))
    return replace(character, build=Build(stamina, resolve), rules=rules)


@edit
def suggest(character: VersCharacter, concept: Build, gear: Text = "") -> VersCharacter:
    """Where the campaign uses one pool only, that pool pays for all of the concept's abilities."""
    pools = [pool.name for pool in character.pools]
    abilities = tuple(
        each if each.pool in pools else replace(each, pool=pools[0]) for each in concept.abilities
    )
    source = concept.source if "energy" in pools else Source()
    built = replace(character, build=replace(concept, abilities=abilities, source=source))
    return built.with_starting_gear(gear)


@edit
def quick_npc(character: VersCharacter, stamina: Attribute = 0, resolve: Attribute = 0) -> VersCharacter:
    return replace(character, build=Build(stamina, resolve))


def _random_id(rng: Random) -> str:
    return f"{rng.getrandbits(32):08x}"
