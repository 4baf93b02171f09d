"""What a tracker, or a row at the GM's table, shows of one character."""

from dataclasses import dataclass
from typing import Literal

from secondwind.rules.character import LogLine
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.play import fatigue
from secondwind.rules.deryni.play.fatigue import Split, with_queue_charged
from secondwind.rules.deryni.play.state import Pool
from secondwind.rules.formatting import signed


@dataclass(frozen=True)
class Box:
    """`pressed` is "mixed" if the queue will mark it. A tap on it makes `move`."""

    number: int
    pressed: Literal["true", "mixed", "false"]
    move: str
    arguments: dict[str, int]


def boxes(character: DeryniCharacter, pool: Pool) -> list[Box]:
    """An empty box spends up to it. The last marked box is rubbed out; an earlier one becomes the last."""
    size = character.stamina_boxes if pool == "stamina" else character.power_pool
    marked, spoken_for = (fatigue.marked(each, pool) for each in (character, with_queue_charged(character)))

    def box(number: int) -> Box:
        if number <= marked:
            return Box(number, "true", "correct", {"points": min(number, marked - 1)})
        if number <= spoken_for:
            return Box(number, "mixed", "unqueue_from", {"box": number})
        return Box(number, "false", "mark_up_to", {"box": number})

    return [box(number) for number in range(1, size + 1)]


@dataclass(frozen=True)
class Queue:
    """Where the queued costs will land, and the condition that they will bring if it is a new one."""

    paid: Split
    then: str


def queue(character: DeryniCharacter) -> Queue:
    after, combat = with_queue_charged(character), character.play.combat
    then = "" if after.condition is character.condition else after.condition.title
    return Queue(Split.between(character, after, combat.queued if combat else 0), then)


def headline(character: DeryniCharacter) -> tuple[str, str]:
    """What ails the character, and what it all comes to."""
    if not character.play.awake:
        return "Passed out", "and cannot act"
    effect = f"{signed(character.penalty)} to all actions" if character.penalty else "No penalty"
    return character.affected_by or character.condition.title, effect


def once_rested(character: DeryniCharacter) -> str:
    """Rest mends fatigue, and leaves a wound as it is."""
    left = [each.value for each in character.play.counted_modifiers]
    return signed(sum(left)) if sum(left) < 0 else "fit"


def last_cause(character: DeryniCharacter) -> LogLine | None:
    """The newest log line that explains the track. Rolls and long-term notes do not."""
    return next((line for line in reversed(character.play.log) if not line.topic), None)
