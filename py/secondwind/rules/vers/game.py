"""VERS as the app sees it."""

from dataclasses import replace
from random import Random

from secondwind.rules.game import Game
from secondwind.rules.refusal import Refusal
from secondwind.rules.registry import Registry
from secondwind.rules.vers import moves, wording
from secondwind.rules.vers.build import Ability, Attribute, Build
from secondwind.rules.vers.character import VersCharacter
from secondwind.rules.vers.options import VersRules

_MOST_ABILITIES = 200

edit = Registry[VersCharacter]()


@edit
def quick_npc(character: VersCharacter, stamina: Attribute = 0, resolve: Attribute = 0) -> VersCharacter:
    return replace(character, build=Build(stamina, resolve))


@edit
def add_ability(character: VersCharacter, rng: Random) -> VersCharacter:
    """Its id is random, so that it is never taken for an ability that was removed while it was sustained."""
    if len(character.build.abilities) >= _MOST_ABILITIES:
        raise Refusal(f"A character may have {_MOST_ABILITIES} abilities at most.")
    new = Ability(pool=character.pools[-1].name, id=f"{rng.getrandbits(32):08x}")
    return replace(character, build=replace(character.build, abilities=(*character.build.abilities, new)))


VERS = Game(
    title="VERS",
    character=VersCharacter,
    rule_set=VersRules,
    wording=wording,
    moves=moves.move,
    edits=edit,
)
