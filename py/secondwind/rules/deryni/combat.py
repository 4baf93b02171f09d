"""Combat: costs wait in a queue, so the penalty stays as it was until the fighting is over."""

from dataclasses import replace

from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.fatigue import charge
from secondwind.rules.deryni.play import Combat
from secondwind.rules.refusal import Refusal


def start(character: DeryniCharacter) -> DeryniCharacter:
    if character.play.combat:
        raise Refusal(f"{character.title} is in combat already.")
    return character.playing(combat=Combat()).logged("Combat begins: costs wait until it ends")


def require_combat(character: DeryniCharacter) -> Combat:
    if character.play.combat is None:
        raise Refusal(f"{character.title} is not in combat.")
    return character.play.combat


def charge_queued(character: DeryniCharacter) -> DeryniCharacter:
    queue = require_combat(character)
    character = charge(character, queue.magic, "magic", "Magic in combat")
    character = charge(character, queue.physical, "physical", "Effort in combat")
    return character.playing(combat=replace(queue, physical=0, magic=0))


def end(character: DeryniCharacter, cost: int) -> DeryniCharacter:
    """Charged even to someone who has passed out."""
    character = charge_queued(character.logged("Combat ends"))
    return charge(character, cost, "physical", "The fighting").playing(combat=None)
