"""Rest, sleep and passing out. Each function moves the character's own clock."""

from dataclasses import replace
from typing import Literal

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Count, Duration, Minutes
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.core.text.formatting import HOUR, duration, listing
from secondwind.fudge.fatigue.spending import FatigueEvent, logged_with_condition
from secondwind.fudge.fatigue.state import F, WithFatigue
from secondwind.mechanics import clock
from secondwind.mechanics.clock import Meanwhile

NIGHT = 8 * HOUR
REST_PER_POINT = HOUR
Rest = Literal["rest", "sleep", "night", "out"]


@event("rested", public=True)
class Rested(FatigueEvent):
    """`spare` minutes count towards the next point."""

    how: Rest
    minutes: Minutes
    stamina: Count = 0
    power: Count = 0
    spare: Minutes = 0

    def sentence(self) -> str:
        pools = ((self.stamina, "Stamina"), (self.power, "Power"))
        restored = listing(f"{points} {pool}" for points, pool in pools if points)
        towards = f" ({self.spare} minutes towards the next point)" if self.spare else ""
        return f"{self._taken}: {restored or 'nothing'} restored{towards}{self.shift.in_words()}"

    def public_sentence(self) -> str:
        # How long someone lies there would tell how much Power was spent.
        return "Lies unconscious" if self.how == "out" else self._taken

    @property
    def _taken(self) -> str:
        timed = f"{self.how.title()} for {duration(self.minutes)}"
        return "A night's sleep" if self.how == "night" else timed


@event("passed-out", public=True)
class PassedOut(Event):
    SENTENCE = "Passed out"


@clock.on_time_passed.handler
def end_activity(character: F, minutes: int) -> F:
    """Whoever keeps at an activity or stays asleep sets these again afterwards."""
    play = character.play
    idle = play.dropped_out + minutes if play.dropout or play.dropped_out else 0
    return character.with_play(activity=None, slept=0, dropped_out=idle)


def _restored(character: F, minutes: int) -> F:
    play = character.play
    points, spare = divmod(play.spare_rest + minutes, REST_PER_POINT)
    stamina = min(points, play.stamina_marked)
    power = points if character.rules.options.rest == "each-pool" else points - stamina
    return character.with_play(spare_rest=spare).with_points_back(stamina, power)


def minutes_to_recover(character: WithFatigue) -> int:
    """The rest that leaves nothing marked. A sleeper who has passed out needs one night at most."""
    play = character.play
    each_pool = character.rules.options.rest == "each-pool"
    points = max(play.stamina_marked, play.power_marked) if each_pool else play.marked
    needed = max(0, points * REST_PER_POINT - play.spare_rest)
    return needed if play.minutes_out is None else min(needed, max(0, NIGHT - play.minutes_out))


def _rested(before: F, after: F, how: Rest, minutes: int) -> F:
    stamina = before.play.stamina_marked - after.play.stamina_marked
    power = before.play.power_marked - after.play.power_marked
    return logged_with_condition(before, after, Rested(how, minutes, stamina, power, after.play.spare_rest))


@clock.on_waiting.handler
def lie_unconscious(character: F, minutes: int) -> F:
    """Time without rest restores nothing, except to someone who has passed out."""
    if (already_out := character.play.minutes_out) is None or character.dead or not minutes:
        return character
    needed = minutes_to_recover(character)
    spent = min(minutes, needed)
    after = _restored(clock.later(character, spent).with_play(minutes_out=already_out + spent), spent)
    return _rested(character, after.refreshed() if spent == needed else after, "out", spent)


@move(by="player")
def pass_out(character: F) -> F:
    """Someone who dropped out of a group's activity has been lying there since that moment."""
    require_about_to_drop(character)
    play = character.play
    since = min(play.dropped_out, play.moment.clock)
    then = replace(play.moment, clock=play.moment.clock - since)
    fallen = character.with_play(moment=then, minutes_out=0, dropout=False, dropped_out=0)
    return clock.idle(fallen.logged(PassedOut()), since)


def require_about_to_drop(character: WithFatigue) -> None:
    if not character.about_to_drop:
        raise Refusal(f"That is only for someone Exhausted and awake, and {character.title} is not.")


def take_rest(character: F, minutes: int, how: Rest = "rest") -> F:
    character.require_alive()
    if character.about_to_drop:
        character = pass_out(character)
    if not character.play.awake:
        return clock.idle(character, minutes)
    after = _restored(clock.later(character, minutes), minutes)
    return _rested(character, after, how, minutes)


def take_sleep(character: F, minutes: int) -> F:
    """Stretches of sleep with nothing between them add up to a night. Until they do, they are only rest."""
    character.require_alive()
    needed = max(0, NIGHT - character.play.slept)
    if minutes < needed:
        after = take_rest(character, minutes, "sleep")
        return after.with_play(slept=character.play.slept + minutes) if after.play.marked else after
    after = clock.later(character, needed).refreshed()
    after = _rested(character, after, "night", needed)
    return clock.later(after, minutes - needed)


@clock.on_activity.handler
def rest_or_sleep(character: F, activity: str, minutes: int) -> F:
    if activity == "rest":
        return take_rest(character, minutes)
    return take_sleep(character, minutes) if activity == "sleep" else character


@move(by="player", takes_time=True)
def rest(table: Table[F], minutes: Duration, meanwhile: Meanwhile | None = None) -> Table[F]:
    return clock.pass_time(table, take_rest, minutes, meanwhile)


@move(by="player", takes_time=True)
def sleep(table: Table[F], meanwhile: Meanwhile | None = None) -> Table[F]:
    return sleep_for(table, NIGHT, meanwhile)


@move(by="player", takes_time=True, title="Sleep")
def sleep_for(table: Table[F], minutes: Duration, meanwhile: Meanwhile | None = None) -> Table[F]:
    return clock.pass_time(table, take_sleep, minutes, meanwhile)
