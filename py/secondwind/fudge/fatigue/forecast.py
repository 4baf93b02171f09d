"""Looking ahead, by playing on a copy: where a cost will land, and what an activity or a rest will do."""

from dataclasses import dataclass, field
from typing import Generic

from secondwind.core.refusal import Refusal
from secondwind.fudge.content import Kind, Score
from secondwind.fudge.fatigue.activities import cost_of, keep_at, minutes_carried
from secondwind.fudge.fatigue.resting import REST_PER_POINT, minutes_to_recover, pass_out
from secondwind.fudge.fatigue.spending import Split, pay, split_between, with_queue_charged
from secondwind.fudge.fatigue.state import Condition, F, WithFatigue


@dataclass(frozen=True)
class Forecast(Generic[F]):
    """`changes` are (clock, new condition). `excuse` says why the character cannot take part."""

    before: F
    after: F
    changes: tuple[tuple[int, Condition], ...] = ()
    paid: Split = field(default_factory=Split)
    excuse: str = ""


def where_cost_lands(character: WithFatigue, cost: int, kind: Kind) -> Split:
    """What spending this adds to the tracks: at once or, in combat, when the queue is charged."""
    spent = pay(character, cost, kind)
    return split_between(with_queue_charged(character), with_queue_charged(spent), cost)


def would_exhaust(character: WithFatigue, cost: int, kind: Kind) -> bool:
    if not character.play.awake or character.dead or with_queue_charged(character).about_to_drop:
        return False
    return with_queue_charged(pay(character, cost, kind)).about_to_drop


def forecast(character: F, score: Score, minutes: int) -> Forecast[F]:
    """Plays the activity a period at a time, so it cannot disagree with the real thing."""
    try:
        # A start of no length finds out whether the character can take part.
        character = keep_at(character, score, 0)
    except Refusal as refusal:
        return Forecast(character, character, excuse=str(refusal))
    start, changes = character, []
    while minutes and not character.about_to_drop:
        to_next_charge = score.every - minutes_carried(character, score)
        step = min(minutes, to_next_charge) if score.cost else minutes
        after = keep_at(character, score, step)
        if after.condition is not character.condition:
            changes.append((after.play.moment.clock, after.condition))
        character, minutes = after, minutes - step
    cost = cost_of(start, score, character.play.moment.clock - start.play.moment.clock)
    return Forecast(start, character, tuple(changes), split_between(start, character, cost))


def minutes_to_fit(character: WithFatigue) -> int:
    """The rest after which the character is awake and has no penalty from fatigue, queued costs included."""
    if character.dead:
        return 0
    character = with_queue_charged(character)
    if character.about_to_drop:
        character = pass_out(character)
    play = character.play
    if not play.awake:
        return minutes_to_recover(character)
    boxes, marked = character.stamina_boxes, play.stamina_marked
    points = next(n for n in range(marked + 1) if Condition.of(boxes, marked - n) is Condition.NONE)
    return max(0, points * REST_PER_POINT - play.spare_rest)
