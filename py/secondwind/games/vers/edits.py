"""Changes to a VERS build that are more than setting one field."""

from dataclasses import replace
from random import Random

from secondwind.core.mechanic import edit
from secondwind.core.record import Text
from secondwind.core.refusal import Refusal
from secondwind.games.vers.build import Ability, Attribute, Build, Skill, Source
from secondwind.games.vers.character import VersCharacter

_MOST_ABILITIES = 200
_MOST_SKILLS = 200


@edit
def add_ability(character: VersCharacter, rng: Random) -> VersCharacter:
    """Its id is random, so that it is never taken for an ability that was removed while it was sustained."""
    if len(character.build.abilities) >= _MOST_ABILITIES:
        raise Refusal(f"A character may have {_MOST_ABILITIES} abilities at most.")
    new = Ability(pool=character.pools[-1].name, id=_random_id(rng))
    return character.with_build(abilities=(*character.build.abilities, new))


@edit
def add_skill(character: VersCharacter, rng: Random) -> VersCharacter:
    """Its id is random, so that an ability which named a removed skill never rolls this one."""
    if len(character.build.skills) >= _MOST_SKILLS:
        raise Refusal(f"A character may have {_MOST_SKILLS} skills at most.")
    new = Skill(rank=1, id=_random_id(rng))
    return character.with_build(skills=(*character.build.skills, new))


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
