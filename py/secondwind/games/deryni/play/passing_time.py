"""What a stretch of game time does to one character. Each function moves that character's own clock."""

from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import HOUR
from secondwind.games.deryni.catalogue.entries import Score
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import ActivityBegun, Charged, PassedOut, Rest, Rested, StoppedShort
from secondwind.games.deryni.fighting.wounds import mended
from secondwind.games.deryni.play.fatigue import (
    charge,
    explained,
    require_able,
    require_alive,
    shift,
    split_between,
)
from secondwind.games.deryni.play.state import Activity

NIGHT = 8 * HOUR
REST_PER_POINT = HOUR
NO_PERIOD = "A timed activity needs a period of at least a minute."


def _later(character: DeryniCharacter, minutes: int) -> DeryniCharacter:
    """The clock moves on, wounds mend, and whatever activity or sleep was under way is over."""
    if not minutes:
        return character
    play = character.play
    after = character.playing(
        moment=replace(play.moment, clock=play.moment.clock + minutes),
        activity=None,
        slept=0,
        dropped_out=play.dropped_out + minutes if play.dropout or play.dropped_out else 0,
    )
    return mended(after)


def _restored(character: DeryniCharacter, minutes: int) -> DeryniCharacter:
    play = character.play
    points, spare = divmod(play.spare_rest + minutes, REST_PER_POINT)
    stamina = min(points, play.stamina_marked)
    power = points if character.rules.options.rest == "each-pool" else points - stamina
    return character.playing(spare_rest=spare).regaining(stamina, power)


def minutes_to_recover(character: DeryniCharacter) -> int:
    """The rest that leaves nothing marked. A sleeper who has passed out needs one night at most."""
    play = character.play
    each_pool = character.rules.options.rest == "each-pool"
    points = max(play.stamina_marked, play.power_marked) if each_pool else play.marked
    needed = max(0, points * REST_PER_POINT - play.spare_rest)
    return needed if play.minutes_out is None else min(needed, max(0, NIGHT - play.minutes_out))


def _rested(before: DeryniCharacter, after: DeryniCharacter, how: Rest, minutes: int) -> DeryniCharacter:
    stamina = before.play.stamina_marked - after.play.stamina_marked
    power = before.play.power_marked - after.play.power_marked
    return explained(before, after, Rested(how, minutes, stamina, power, after.play.spare_rest))


def _lie_unconscious(character: DeryniCharacter, minutes: int, already_out: int) -> DeryniCharacter:
    needed = minutes_to_recover(character)
    spent = min(minutes, needed)
    after = _restored(_later(character, spent).playing(minutes_out=already_out + spent), spent)
    if spent == needed:
        after = after.refreshed()
    after = _rested(character, after, "out", spent)
    return _later(after, minutes - spent)


def wait(character: DeryniCharacter, minutes: int) -> DeryniCharacter:
    """Time without rest restores nothing, except to someone who has passed out."""
    if character.play.minutes_out is None or character.play.dead or not minutes:
        return _later(character, minutes)
    return _lie_unconscious(character, minutes, character.play.minutes_out)


def pass_out(character: DeryniCharacter) -> DeryniCharacter:
    """Someone who dropped out of a group's activity has been lying there since that moment."""
    require_about_to_drop(character)
    play = character.play
    since = min(play.dropped_out, play.moment.clock)
    then = replace(play.moment, clock=play.moment.clock - since)
    fallen = character.playing(moment=then, minutes_out=0, dropout=False, dropped_out=0)
    return wait(fallen.logged(PassedOut()), since)


def require_about_to_drop(character: DeryniCharacter) -> None:
    if not character.about_to_drop:
        raise Refusal(f"That is only for someone Exhausted and awake, and {character.title} is not.")


def rest(character: DeryniCharacter, minutes: int, how: Rest = "rest") -> DeryniCharacter:
    require_alive(character)
    if character.about_to_drop:
        character = pass_out(character)
    if not character.play.awake:
        return wait(character, minutes)
    after = _restored(_later(character, minutes), minutes)
    return _rested(character, after, how, minutes)


def sleep(character: DeryniCharacter, minutes: int = NIGHT) -> DeryniCharacter:
    """Stretches of sleep with nothing between them add up to a night. Until they do, they are only rest."""
    require_alive(character)
    needed = max(0, NIGHT - character.play.slept)
    if minutes < needed:
        after = rest(character, minutes, "sleep")
        return after.playing(slept=character.play.slept + minutes) if after.play.marked else after
    after = _later(character, needed).refreshed()
    after = _rested(character, after, "night", needed)
    return _later(after, minutes - needed)


def minutes_carried(character: DeryniCharacter, score: Score) -> int:
    """What is done already towards this activity's next charge."""
    last = character.play.activity
    same = last and (last.cost, last.every, last.kind) == (score.cost, score.every, score.kind)
    return last.spare % score.every if last and same else 0


def cost_of(character: DeryniCharacter, score: Score, minutes: int) -> int:
    """What so long at an activity is charged, whether or not it fits."""
    return score.cost * ((minutes_carried(character, score) + minutes) // score.every)


def _with_one_charge(start: DeryniCharacter, now: DeryniCharacter, cost: int) -> DeryniCharacter:
    """An activity has one line in the log for all that it has cost, where its latest charge fell."""
    since = now.play.log[len(start.play.log) :]
    latest = [each for each in since if isinstance(each, Charged)][-1]
    total = latest.but(paid=split_between(start, now, cost), shift=shift(start, now))
    kept = (
        total if each is latest else each for each in since if each is latest or not isinstance(each, Charged)
    )
    return now.playing(log=(*start.play.log, *kept))


def keep_at(character: DeryniCharacter, score: Score, minutes: int) -> DeryniCharacter:
    """A timed activity. The character's clock stops at the period that leaves them Exhausted."""
    require_able(character)
    if character.about_to_drop:
        raise Refusal(f"{character.title} is Exhausted and cannot keep at anything.")
    if not score.every:
        raise Refusal(NO_PERIOD)
    spare = minutes_carried(character, score)
    character = character.playing(spare_rest=0).logged(
        ActivityBegun(score.name, minutes, score.cost, score.every, score.kind)
    )
    if not minutes:
        return character
    start, cost = character, 0
    while score.cost and spare + minutes >= score.every:
        step = score.every - spare
        character = charge(_later(character, step), score.cost, score.kind, score.name)
        spare, minutes, cost = 0, minutes - step, cost + score.cost
        character = _with_one_charge(start, character, cost)
        if character.about_to_drop:
            stopped = StoppedShort(character.play.moment.clock, minutes, score.kind)
            return character.logged(stopped) if minutes else character
    activity = Activity(score.cost, score.every, score.kind, (spare + minutes) % score.every)
    return _later(character, minutes).playing(activity=activity)
