"""What a half-filled form would do, shown before it is done."""

from dataclasses import dataclass, field

from secondwind.app.arguments import Values, call, read
from secondwind.rules.character import LogLine
from secondwind.rules.deryni.catalogue import DeryniRules, Kind, Score, find
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.fatigue import Split, split
from secondwind.rules.deryni.forecast import Forecast, forecast
from secondwind.rules.record import Count, Name, Span
from secondwind.rules.refusal import Refusal


@dataclass(frozen=True)
class Plan:
    forecasts: list[Forecast] = field(default_factory=list)
    problem: str = ""


def timed_scores(rules: DeryniRules) -> list[Score]:
    return [score for score in rules.scores if score.every]


def pastimes(character: DeryniCharacter) -> dict[str, str]:
    """What someone can do while others act."""
    timed = {f"score:{score.id}": f"{score.name}: {score.rate}" for score in timed_scores(character.rules)}
    return {"wait": "Wait", "rest": "Rest", "sleep": "Sleep", **timed}


def chosen_score(scores: list[Score], key: str | None) -> Score | None:
    """None for a rate of the user's own."""
    return next(iter(scores), None) if key is None else find(scores, key) if key else None


def arguments_of(score: Score) -> dict[str, object]:
    return {"cost": score.cost, "every": score.every, "kind": score.kind, "cause": score.name}


def plan(actors: list[DeryniCharacter], values: Values) -> Plan:
    try:
        return call(_plan, actors, values)
    except Refusal as refusal:
        return Plan(problem=str(refusal))


def _plan(
    actors: list[DeryniCharacter],
    cost: Count,
    every: Span,
    minutes: Span,
    kind: Kind = "physical",
    cause: Name = "",
) -> Plan:
    score = Score(cause or "Activity", cost=cost, kind=kind, every=every)
    return Plan([forecast(each, score, minutes) for each in actors])


def typed_splits(actors: list[DeryniCharacter], typed: Values) -> list[tuple[DeryniCharacter, Split]]:
    try:
        cost, kind = read(typed.get("cost"), Count, "cost"), read(typed.get("kind"), Kind, "kind")
    except Refusal:
        return []
    return [(each, split(each, cost, kind)) for each in actors]


def last_cause(character: DeryniCharacter) -> LogLine | None:
    """The newest log line that explains the track. Long-term notes have a place of their own."""
    return next((line for line in reversed(character.play.log) if not line.topic), None)


def short_of(actors: list[DeryniCharacter], cost: int, kind: Kind) -> int:
    """The most that anyone would fail to pay."""
    return max((split(each, cost, kind).unpaid for each in actors), default=0)
