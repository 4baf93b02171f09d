"""Looking ahead, by playing on a copy: where a cost will land, and what an activity or a rest will do."""

from dataclasses import dataclass, field

from secondwind.core.refusal import Refusal
from secondwind.games.deryni.catalogue.entries import Kind, Score
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import Split
from secondwind.games.deryni.play import fatigue, passing_time
from secondwind.games.deryni.play.fatigue import split_between, with_queue_charged
from secondwind.games.deryni.play.state import Condition


@dataclass(frozen=True)
class Forecast:
    """`changes` are (clock, new condition). `excuse` says why the character cannot take part."""

    before: DeryniCharacter
    after: DeryniCharacter
    changes: tuple[tuple[int, Condition], ...] = ()
    paid: Split = field(default_factory=Split)
    excuse: str = ""


def landing(character: DeryniCharacter, cost: int, kind: Kind) -> Split:
    """What spending this adds to the tracks: at once or, in combat, when the queue is charged."""
    spent = fatigue.spend(character, cost, kind)
    return split_between(with_queue_charged(character), with_queue_charged(spent), cost)


def forecast(character: DeryniCharacter, score: Score, minutes: int) -> Forecast:
    """Plays the activity a period at a time, so it cannot disagree with the real thing."""
    try:
        # A start of no length finds out whether the character can take part.
        character = passing_time.keep_at(character, score, 0)
    except Refusal as refusal:
        return Forecast(character, character, excuse=str(refusal))
    start, changes = character, []
    while minutes and not character.about_to_drop:
        to_next_charge = score.every - passing_time.minutes_carried(character, score)
        step = min(minutes, to_next_charge) if score.cost else minutes
        after = passing_time.keep_at(character, score, step)
        if after.condition is not character.condition:
            changes.append((after.play.moment.clock, after.condition))
        character, minutes = after, minutes - step
    cost = passing_time.cost_of(start, score, character.play.moment.clock - start.play.moment.clock)
    return Forecast(start, character, tuple(changes), split_between(start, character, cost))


def minutes_to_fit(character: DeryniCharacter) -> int:
    """The rest after which the character is awake and has no penalty from fatigue, queued costs included."""
    if character.play.dead:
        return 0
    character = with_queue_charged(character)
    if character.about_to_drop:
        character = passing_time.pass_out(character)
    play = character.play
    if not play.awake:
        return passing_time.minutes_to_recover(character)
    boxes, marked = character.stamina_boxes, play.stamina_marked
    points = next(n for n in range(marked + 1) if Condition.of(boxes, marked - n) is Condition.NONE)
    return max(0, points * passing_time.REST_PER_POINT - play.spare_rest)
