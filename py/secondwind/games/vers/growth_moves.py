"""Buying an advantage or an ability in play, at the price that is typed."""

from dataclasses import replace

from secondwind.core.mechanic import move
from secondwind.core.record import Count, Name, slug
from secondwind.core.refusal import Refusal
from secondwind.games.vers.build import Ability, FreeIds
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.growth import Gain
from secondwind.mechanics.growth.moves import bought, require_as_meant


@move(by="player")
def gain_advantage(character: VersCharacter, name: Name, points: Count) -> VersCharacter:
    if not (name := name.strip()):
        raise Refusal("Name the advantage first.")
    if any(slug(each.title) == slug(name) for each in character.grown.advantages):
        raise Refusal(f"{character.title} has {name} already.")
    return bought(character, Gain("advantage", slug(name), name, cost=points, reached=1))


@move(by="player")
def gain_ability(
    character: VersCharacter, ability: Ability, points: Count, to: int | None = None
) -> VersCharacter:
    """The next rank of the ability with that id or name, or else the first of a new one."""
    held = character.grown.abilities
    known = next(
        (each for each in held if each.id == ability.id or slug(each.title) == slug(ability.name)), None
    )
    if known is None and not ability.name.strip():
        raise Refusal("Name the ability first.")
    ability = known or replace(ability, id=FreeIds(each.id for each in held).take(ability.name), rank=0)
    described = replace(ability, rank=0, points=0)
    gain = Gain(
        "ability", ability.id, ability.title, cost=points, reached=ability.rank + 1, ability=described
    )
    require_as_meant(gain, to)
    return bought(character, gain)
