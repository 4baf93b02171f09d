"""Spending and recovering fatigue, for one character, in no time at all."""

from dataclasses import dataclass, replace

from secondwind.rules.deryni import long_term
from secondwind.rules.deryni.catalogue import Kind
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.play import Combat, Pool
from secondwind.rules.refusal import Refusal
from secondwind.rules.words import listing

_CAUSES = {"physical": "Effort", "magic": "Magic"}


@dataclass(frozen=True)
class Split:
    """Where a cost would land. What is `unpaid` does not fit, and is not owed."""

    power: int
    stamina: int
    unpaid: int

    def __str__(self) -> str:
        parts = [(self.power, "Power"), (self.stamina, "Stamina"), (self.unpaid, "that did not fit")]
        return listing(f"{amount} {where}" for amount, where in parts if amount) or "no cost"


def split(character: DeryniCharacter, cost: int, kind: Kind) -> Split:
    power = min(cost, character.power_pool - character.play.power_marked) if kind == "magic" else 0
    stamina = min(cost - power, character.stamina_boxes - character.play.stamina_marked)
    return Split(power, stamina, cost - power - stamina)


def explained(before: DeryniCharacter, after: DeryniCharacter, text: str) -> DeryniCharacter:
    """`after`, with a log line that ends in its new condition, if it has one."""
    if after.play.awake and not before.play.awake:
        text += ", awake again"
    if after.play.awake and after.condition is not before.condition:
        text += f", now {after.condition.title}"
    return after.logged(text)


def charge(character: DeryniCharacter, cost: int, kind: Kind, cause: str) -> DeryniCharacter:
    """Mark a cost now, in combat or not, awake or not."""
    if not cost:
        return character
    play, paid = character.play, split(character, cost, kind)
    after = character.marking(play.stamina_marked + paid.stamina, play.power_marked + paid.power)
    after = after.playing(spare_rest=0, dropped_out=0)
    return long_term.noted(explained(character, after, f"{cause}: {paid}"), cause)


def spend(character: DeryniCharacter, cost: int, kind: Kind = "physical", cause: str = "") -> DeryniCharacter:
    require_awake(character)
    cause, combat = cause.strip() or _CAUSES[kind], character.play.combat
    if combat is None:
        return charge(character, cost, kind, cause)
    if kind == "magic":
        combat = replace(combat, magic=combat.magic + cost)
    else:
        combat = replace(combat, physical=combat.physical + cost)
    return character.playing(combat=combat).logged(f"{cause}: {cost} queued until the combat ends")


def require_awake(character: DeryniCharacter) -> None:
    if not character.play.awake:
        raise Refusal(f"{character.title} has passed out, and must rest or be woken first.")


def marked(character: DeryniCharacter, pool: Pool) -> int:
    return character.play.stamina_marked if pool == "stamina" else character.play.power_marked


def _set(character: DeryniCharacter, pool: Pool, amount: int) -> DeryniCharacter:
    if pool == "stamina":
        return character.marking(amount, character.play.power_marked)
    return character.marking(character.play.stamina_marked, amount)


def recover(character: DeryniCharacter, pool: Pool, points: int) -> DeryniCharacter:
    """Magical recovery. It wakes nobody who still has something marked."""
    restored = min(points, marked(character, pool))
    after = _set(character, pool, marked(character, pool) - restored)
    return explained(character, after, f"Magical recovery: {restored} {pool.title()} restored")


def correct(character: DeryniCharacter, pool: Pool, amount: int) -> DeryniCharacter:
    """The GM's word on a track: never refused, and it makes no long-term note."""
    after = _set(character, pool, amount)
    change = f"from {marked(character, pool)} marked to {marked(after, pool)}"
    return explained(character, after, f"Correction: {pool.title()} {change}")


def tap_box(character: DeryniCharacter, pool: Pool, box: int) -> DeryniCharacter:
    """An empty box spends up to it. The last marked box is rubbed out; an earlier one becomes the last."""
    now = marked(character, pool)
    if box <= now:
        return correct(character, pool, box - 1 if box == now else box)
    kind: Kind = "physical" if pool == "stamina" else "magic"
    # In combat, the boxes that queued costs will take are spoken for already.
    combat = character.play.combat or Combat()
    queued = combat.magic if kind == "magic" else combat.physical
    if box <= now + queued:
        left = box - now - 1
        combat = replace(combat, magic=left) if kind == "magic" else replace(combat, physical=left)
        return character.playing(combat=combat).logged(f"Correction: {queued - left} taken off the queue")
    return spend(character, box - now - queued, kind)


def wake(character: DeryniCharacter) -> DeryniCharacter:
    if character.play.awake:
        raise Refusal(f"{character.title} is awake already.")
    return character.playing(minutes_out=None).logged("Woken at the GM's word")
