"""Changes to a VERS build that are more than setting one field."""

from dataclasses import replace
from random import Random

from secondwind.rules.refusal import Refusal
from secondwind.rules.registry import Registry
from secondwind.rules.vers.build import Ability
from secondwind.rules.vers.character import VersCharacter

_MOST_ABILITIES = 200

edit = Registry[VersCharacter]()


@edit
def add_ability(character: VersCharacter, rng: Random) -> VersCharacter:
    """Its id is random, so that it is never taken for an ability that was removed while it was sustained."""
    if len(character.build.abilities) >= _MOST_ABILITIES:
        raise Refusal(f"A character may have {_MOST_ABILITIES} abilities at most.")
    new = Ability(pool=character.pools[-1].name, id=f"{rng.getrandbits(32):08x}")
    return replace(character, build=replace(character.build, abilities=(*character.build.abilities, new)))
