"""Combat: costs wait in a queue, so the penalty stays as it was until the fighting is over."""

from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import CombatBegun, CombatEnded, Unqueued
from secondwind.games.deryni.fighting.state import Combat
from secondwind.games.deryni.play.fatigue import charge, marked, with_queue_charged
from secondwind.games.deryni.play.state import Pool


def start(character: DeryniCharacter, round: int) -> DeryniCharacter:
    if character.play.combat:
        raise Refusal(f"{character.title} is in combat already.")
    return character.playing(combat=Combat(round=round), slept=0).logged(CombatBegun())


def require_combat(character: DeryniCharacter) -> Combat:
    if character.play.combat is None:
        raise Refusal(f"{character.title} is not in combat.")
    return character.play.combat


def charge_queued(character: DeryniCharacter) -> DeryniCharacter:
    require_combat(character)
    return with_queue_charged(character)


def unqueue_from(character: DeryniCharacter, pool: Pool, box: int) -> DeryniCharacter:
    """Shorten the queue until it leaves this box empty. On Stamina, effort goes before overflowing magic."""
    queue, room = require_combat(character), box - 1 - marked(character, pool)
    if not marked(character, pool) < box <= marked(with_queue_charged(character), pool):
        raise Refusal("Nothing is owed for that box.")
    if pool == "power":
        shorter = replace(queue, magic=room)
    else:
        power_left = character.power_pool - character.play.power_marked
        magic = min(queue.magic, power_left + room)
        shorter = replace(queue, magic=magic, physical=room - max(0, magic - power_left))
    return character.playing(combat=shorter).logged(Unqueued(queue.queued - shorter.queued))


def end(character: DeryniCharacter, cost: int) -> DeryniCharacter:
    """Charged even to someone who has passed out."""
    character = charge_queued(character.logged(CombatEnded()))
    return charge(character, cost, "physical", "Worn by the fighting").playing(combat=None)
