"""Timed activities, such as a march, which are charged for each period that they last."""

from collections.abc import Sequence
from typing import ClassVar, Self

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Count, Duration, Minutes, Name
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import find
from secondwind.core.table import Table
from secondwind.core.text.formatting import duration, game_time, names_or_count
from secondwind.fudge.content import Kind, Score, rate_of
from secondwind.fudge.fatigue.spending import Charged, charge, shift, split_between
from secondwind.fudge.fatigue.state import Activity, F, WithFatigue
from secondwind.mechanics.clock import Meanwhile, later, on_activity, pass_time

NO_PERIOD = "A timed activity needs a period of at least a minute."


@event("activity-begun")
class ActivityBegun(Event):
    FOR_PLAYERS: ClassVar = {"name": "Activity"}

    name: Name
    minutes: Minutes
    cost: Count
    every: Minutes
    kind: Kind = "physical"

    @property
    def is_public(self) -> bool:
        return self.kind == "physical"

    def sentence(self) -> str:
        return f"{self.public_sentence()}, {rate_of(self.cost, self.every)}"

    def public_sentence(self) -> str:
        return f"{self.name} for {duration(self.minutes)}"

    def as_it_ended(self, later: Sequence[Event]) -> Self:
        short = sum(each.minutes for each in later if isinstance(each, StoppedShort))
        return self.copy_with(minutes=self.minutes - short)


@event("stopped-short")
class StoppedShort(Event):
    clock: Minutes
    minutes: Minutes
    kind: Kind = "physical"

    @property
    def is_public(self) -> bool:
        return self.kind == "physical"

    def sentence(self) -> str:
        return f"Stopped at {game_time(self.clock)}, {duration(self.minutes)} short"


def minutes_carried(character: WithFatigue, score: Score) -> int:
    """What is done already towards this activity's next charge."""
    last = character.play.activity
    same = last and (last.cost, last.every, last.kind) == (score.cost, score.every, score.kind)
    return last.spare % score.every if last and same else 0


def cost_of(character: WithFatigue, score: Score, minutes: int) -> int:
    """What so long at an activity is charged, whether or not it fits."""
    return score.cost * ((minutes_carried(character, score) + minutes) // score.every)


def _with_one_charge(start: F, now: F, cost: int) -> F:
    """An activity has one line in the log for all that it has cost, where its latest charge fell."""
    since = now.play.log[len(start.play.log) :]
    *earlier, latest = (each for each in since if isinstance(each, Charged))
    total = latest.copy_with(paid=split_between(start, now, cost), shift=shift(start, now))
    kept = (total if each is latest else each for each in since if each is latest or each not in earlier)
    return now.with_play(log=(*start.play.log, *kept))


def keep_at(character: F, score: Score, minutes: int) -> F:
    """A timed activity. The character's clock stops at the period that leaves them Exhausted."""
    character.require_able()
    if character.about_to_drop:
        raise Refusal(f"{character.title} is Exhausted and cannot keep at anything.")
    if not score.every:
        raise Refusal(NO_PERIOD)
    spare = minutes_carried(character, score)
    character = character.with_play(spare_rest=0).logged(
        ActivityBegun(score.name, minutes, score.cost, score.every, score.kind)
    )
    if not minutes:
        return character
    start, cost = character, 0
    while score.cost and spare + minutes >= score.every:
        step = score.every - spare
        character = charge(later(character, step), score.cost, score.kind, score.name)
        spare, minutes, cost = 0, minutes - step, cost + score.cost
        character = _with_one_charge(start, character, cost)
        if character.about_to_drop:
            stopped = StoppedShort(character.play.moment.clock, minutes, score.kind)
            return character.logged(stopped) if minutes else character
    activity = Activity(score.cost, score.every, score.kind, (spare + minutes) % score.every)
    return later(character, minutes).with_play(activity=activity)


def _keep_up(character: F, score: Score, minutes: int) -> F:
    """In company, whoever is Exhausted drops out, and the others go on."""
    after = keep_at(character, score, minutes)
    return after.with_play(dropout=True) if after.about_to_drop else after


def score_chosen(character: WithFatigue, activity: str) -> Score | None:
    """In `Meanwhile`, a timed activity is "score:" and the id of its fatigue score."""
    is_score = activity.startswith("score:")
    return find(character.rules.scores, activity.removeprefix("score:")) if is_score else None


@on_activity.handler
def keep_at_meanwhile(character: F, activity: str, minutes: int) -> F:
    score = score_chosen(character, activity)
    return _keep_up(character, score, minutes) if score else character


@move(by="player", takes_time=True)
def timed(
    table: Table[F],
    cost: Count,
    every: Duration,
    minutes: Duration,
    *,
    kind: Kind = "physical",
    cause: Name = "",
    meanwhile: Meanwhile | None = None,
) -> Table[F]:
    score = Score(cause.strip() or "Activity", cost=cost, kind=kind, every=every)
    task = _keep_up if len(table.characters) > 1 else keep_at
    after = pass_time(table, lambda each, minutes: task(each, score, minutes), minutes, meanwhile)
    return _summed_up(table, after, score, minutes)


def _summed_up(before: Table[F], after: Table[F], score: Score, minutes: int) -> Table[F]:
    lasted, idle = after.moment.clock - before.moment.clock, after.reasons_left_out()
    doers = [pair for pair in zip(before.actors, after.actors, strict=True) if pair[0].id not in idle]
    done = f"{score.name} for {duration(lasted)}"
    if len(doers) == 1:
        ((old, new),) = doers
        name = f"{old.title}: " if len(after.characters) > 1 else ""
        paid = split_between(old, new, cost_of(old, score, lasted))
        done = f"{name}{done}: {paid.in_words()}{shift(old, new).in_words()}"
    else:
        done = f"{done}: {names_or_count([old.title for old, _ in doers])}"
    if lasted < minutes:
        done = f"Stopped {duration(minutes - lasted)} short, at {game_time(after.moment.clock)}. {done}"
    return after.summed_up(done)
