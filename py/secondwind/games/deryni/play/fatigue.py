"""Spending and recovering fatigue, for one character, in no time at all."""

from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.games.deryni.catalogue.entries import Kind
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import (
    Charged,
    Corrected,
    Queued,
    Recovered,
    Shift,
    Shifting,
    Split,
    Woken,
)
from secondwind.games.deryni.play import long_term
from secondwind.games.deryni.play.state import Condition, Pool

_CAUSES = {"physical": "Effort", "magic": "Magic"}


def split_between(before: DeryniCharacter, after: DeryniCharacter, cost: int) -> Split:
    power = after.play.power_marked - before.play.power_marked
    stamina = after.play.stamina_marked - before.play.stamina_marked
    return Split(power, stamina, cost - power - stamina)


def split(character: DeryniCharacter, cost: int, kind: Kind) -> Split:
    power = min(cost, character.power_pool - character.play.power_marked) if kind == "magic" else 0
    stamina = min(cost - power, character.stamina_boxes - character.play.stamina_marked)
    return Split(power, stamina, cost - power - stamina)


def shift(before: DeryniCharacter, after: DeryniCharacter) -> Shift:
    if not after.play.awake:
        return Shift()
    if after.condition is before.condition:
        return Shift(woke=not before.play.awake)
    penalty = after.penalty if after.wound_modifiers or after.own_modifiers else None
    return Shift(not before.play.awake, after.condition.key, penalty)


def explained(before: DeryniCharacter, after: DeryniCharacter, event: Shifting) -> DeryniCharacter:
    """`after`, with the event in its log and any new condition in the event."""
    return after.logged(event.but(shift=shift(before, after)))


def charge(character: DeryniCharacter, cost: int, kind: Kind, cause: str) -> DeryniCharacter:
    """Mark a cost now, in combat or not, awake or not."""
    if not cost:
        return character
    play, paid = character.play, split(character, cost, kind)
    after = character.marking(play.stamina_marked + paid.stamina, play.power_marked + paid.power)
    after = after.roused().playing(spare_rest=0)
    return long_term.noted(character, explained(character, after, Charged(cause, paid, kind)), cause)


def with_queue_charged(character: DeryniCharacter) -> DeryniCharacter:
    """Outside a combat there is no queue, and nothing changes."""
    if (queue := character.play.combat) is None or not queue.queued:
        return character
    # A tracker asks this many times, so the answer is kept on the frozen value, like a cached property.
    kept = vars(character)
    if "queue_charged" not in kept:
        after = charge(character, queue.magic, "magic", "Magic in combat")
        after = charge(after, queue.physical, "physical", "Effort in combat")
        kept["queue_charged"] = after.playing(combat=replace(queue, physical=0, magic=0))
    charged: DeryniCharacter = kept["queue_charged"]
    return charged


def spend(character: DeryniCharacter, cost: int, kind: Kind = "physical", cause: str = "") -> DeryniCharacter:
    require_awake(character)
    cause, combat = cause.strip() or _CAUSES[kind], character.play.combat
    if combat is None:
        return charge(character, cost, kind, cause)
    if kind == "magic":
        combat = replace(combat, magic=combat.magic + cost)
    else:
        combat = replace(combat, physical=combat.physical + cost)
    queued = (character.roused() if cost else character).playing(combat=combat)
    boxes = character.play.stamina_marked + split(character, combat.magic, "magic").stamina + combat.physical
    then = Condition.of(character.stamina_boxes, min(boxes, character.stamina_boxes))
    return queued.logged(Queued(cause, cost, kind, None if then is character.condition else then.key))


def require_alive(character: DeryniCharacter) -> None:
    if character.play.dead:
        raise Refusal(f"{character.title} is dead.")


def require_awake(character: DeryniCharacter) -> None:
    require_alive(character)
    if not character.play.awake:
        raise Refusal(f"{character.title} has passed out, and must rest or be woken first.")


def require_able(character: DeryniCharacter) -> None:
    """For what must be done, and not only paid for."""
    require_awake(character)
    if character.helpless:
        raise Refusal(f"{character.title} is {character.helpless.lower()}.")


def marked(character: DeryniCharacter, pool: Pool) -> int:
    return character.play.stamina_marked if pool == "stamina" else character.play.power_marked


def recover(character: DeryniCharacter, pool: Pool, points: int) -> DeryniCharacter:
    """Magical recovery. It wakes nobody who still has something marked."""
    require_alive(character)
    restored = min(points, marked(character, pool))
    after = character.regaining(restored, 0) if pool == "stamina" else character.regaining(0, restored)
    return explained(character, after, Recovered(pool, restored))


def correct(character: DeryniCharacter, pool: Pool, amount: int) -> DeryniCharacter:
    """The GM's word on a track: never refused. It makes no long-term note, and may withdraw one."""
    play = character.play
    marks = (amount, play.power_marked) if pool == "stamina" else (play.stamina_marked, amount)
    after = character.marking(*marks)
    change = Corrected(pool, marked(character, pool), marked(after, pool))
    return long_term.corrected(character, explained(character, after, change))


def mark_up_to(character: DeryniCharacter, pool: Pool, box: int) -> DeryniCharacter:
    """Spend as far as an empty box. In combat, those that the queue will take are spoken for already."""
    cost = box - marked(with_queue_charged(character), pool)
    if cost <= 0:
        raise Refusal(f"That much of {character.title}'s {pool.title()} is spent already.")
    return spend(character, cost, "physical" if pool == "stamina" else "magic")


def wake(character: DeryniCharacter) -> DeryniCharacter:
    require_alive(character)
    if character.play.awake:
        raise Refusal(f"{character.title} is awake already.")
    return character.roused().playing(minutes_out=None).logged(Woken())
