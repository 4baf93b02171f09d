"""What a half-filled form would do, shown before it is done. Each runs the move itself, on a copy."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise

from secondwind.app.arguments import Values, call, read
from secondwind.app.game_calls import moved
from secondwind.app.state import App
from secondwind.rules.deryni.catalogue.entries import DeryniRules, Kind, Score, find
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.play.fatigue import Split
from secondwind.rules.deryni.play.forecast import Forecast, forecast, landing
from secondwind.rules.deryni.play.passing_time import NO_PERIOD
from secondwind.rules.deryni.play.table_time import DeryniTable, chosen_activity
from secondwind.rules.formatting import duration, game_time, listing
from secondwind.rules.record import Count, Duration
from secondwind.rules.refusal import Refusal

FIGHT_COSTS = range(6)
# What the fields of "Another rate" start with.
USUAL_RATE = {"cost": "1", "every": {"hours": "1"}}


@dataclass(frozen=True)
class Landing:
    """Where a cost would land for one character, or else why it would be refused."""

    character: DeryniCharacter
    paid: Split = field(default_factory=Split)
    excuse: str = ""


def landings(actors: list[DeryniCharacter], cost: int, kind: Kind) -> list[Landing]:
    def of(character: DeryniCharacter) -> Landing:
        try:
            return Landing(character, landing(character, cost, kind))
        except Refusal as refusal:
            return Landing(character, excuse=str(refusal))

    return list(map(of, actors))


def typed_landings(actors: list[DeryniCharacter], typed: Values) -> list[Landing]:
    try:
        cost, kind = read(typed.get("cost"), Count, "cost"), read(typed.get("kind"), Kind, "kind")
    except Refusal:
        return []
    return landings(actors, cost, kind)


def short_of(actors: list[DeryniCharacter], cost: int, kind: Kind) -> int:
    """The most that anyone would fail to pay."""
    return max((each.paid.unpaid for each in landings(actors, cost, kind)), default=0)


def timed_scores(rules: DeryniRules) -> list[Score]:
    return [score for score in rules.scores if score.every]


def pastimes(character: DeryniCharacter) -> dict[str, str]:
    """What someone can do while others act."""
    timed = {f"score:{score.id}": f"{score.name}: {score.rate}" for score in timed_scores(character.rules)}
    return {"wait": "Wait", "rest": "Rest", "sleep": "Sleep", **timed}


def chosen_score(scores: list[Score], key: str | None) -> Score | None:
    """None for a rate of the user's own."""
    return next(iter(scores), None) if key is None else find(scores, key) if key else None


@dataclass(frozen=True)
class ActivityPlan:
    """`fixed` are the move's arguments that are not in the form. `period` is set if it lasts just one."""

    fixed: Values
    period: int = 0
    forecasts: list[Forecast] = field(default_factory=list)
    stop: str = ""
    problem: str = ""


def activity_plan(app: App, table: DeryniTable, score: Score | None, typed: Values) -> ActivityPlan:
    fixed: dict[str, object] = {}
    if score:
        fixed = {"cost": score.cost, "every": score.every, "kind": score.kind, "cause": score.name}
    values, period = {**USUAL_RATE, **typed, **fixed}, 0
    try:
        score = call(_score, None, values)
        if not any(text.strip() for text in typed.get("minutes", {}).values()):
            values["minutes"] = fixed["minutes"] = period = score.every
        after = moved(app, table, "deryni", "timed", values)
    except Refusal as refusal:
        return ActivityPlan(fixed, period, problem=str(refusal))
    lasted = after.moment.clock - table.moment.clock
    forecasts = [
        replace(forecast(old, own, lasted), after=new)
        for old, new in zip(table.characters, after.characters, strict=True)
        if (own := score if old.id in table.selected else chosen_activity(old, typed.get("meanwhile", {})))
    ]
    short = read(values["minutes"], Duration, "minutes") - lasted
    stop = f"It stops {duration(short)} short, at {game_time(after.moment.clock)}." if short else ""
    return ActivityPlan(fixed, period, forecasts, stop)


def _score(_: None, cost: Count, every: Duration, kind: Kind = "physical") -> Score:
    if not every:
        raise Refusal(NO_PERIOD)
    return Score("Activity", cost=cost, kind=kind, every=every)


@dataclass(frozen=True)
class Ending:
    """The end of a combat at each of `FIGHT_COSTS`, for those who leave it."""

    before: list[DeryniCharacter]
    by_cost: list[list[DeryniCharacter]] = field(default_factory=list)
    problem: str = ""

    def exhausts(self, cost: int) -> str:
        """The names of those whom this cost would leave newly Exhausted."""
        pairs = zip(self.before, self.by_cost[cost], strict=True) if self.by_cost else ()
        return listing(new.title for old, new in pairs if new.about_to_drop and not old.about_to_drop)

    def prospects(self, fighter: DeryniCharacter) -> list[tuple[int | None, DeryniCharacter]]:
        """Each new state that they may end in, with the least cost that gives it, or None if all costs do."""
        ends = [each for ended in self.by_cost for each in ended if each.id == fighter.id]
        if len({each.fatigue_status for each in ends}) == 1:
            return [(None, ends[0])]
        steps = enumerate(pairwise([fighter, *ends]))
        return [(cost, end) for cost, (last, end) in steps if end.fatigue_status != last.fatigue_status]


def ending(app: App, table: DeryniTable, leaving: Collection[str], typed: Values) -> Ending:
    table = replace(table, selected=frozenset(leaving))
    try:
        ends = [moved(app, table, "deryni", "end_combat", {**typed, "cost": cost}) for cost in FIGHT_COSTS]
    except Refusal as refusal:
        return Ending(table.actors, problem=str(refusal))
    return Ending(table.actors, [each.actors for each in ends])
