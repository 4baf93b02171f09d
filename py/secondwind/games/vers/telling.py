"""VERS's events in a chronicle, as `Telling` describes it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Literal

from secondwind.core.event import Event
from secondwind.games.vers import events as e
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.conditions import price_of_push

ROUND = "Turn"
KEEPS_DAYS = DECLARES_FIGHTS = False

_SEEN_BY_ALL = (
    *(e.Acted, e.Rolled, e.Released, e.BreatherTaken, e.BreatherDropped, e.FightEnded),
    *(e.Suffered, e.Healed, e.RankChanged),
)
_UNNAMED = ("Simple Action", "Complex Action")


def is_public(event: Event) -> bool:
    return isinstance(event, _SEEN_BY_ALL)


def public_names(rules: object, characters: Iterable[VersCharacter]) -> frozenset[str]:
    return frozenset((*_UNNAMED, *(ability.title for each in characters for ability in each.build.abilities)))


def without_own_words(event: Event, public_names: Collection[str]) -> Event:
    if isinstance(event, e.Acted | e.Released) and event.name not in public_names:
        return replace(event, name="An action")
    return event


def gist(event: Event) -> str:
    match event:
        case e.Acted(name):
            return name
        case e.Rolled(check):
            return check.title or "A roll"
        case e.Released(name):
            return f"Released {name}"
        case e.Suffered(condition):
            return f"Now {condition.title()}"
        case e.Healed(condition):
            return f"{condition.title()} healed"
        case e.FightEnded():
            return "The fight is over"
    return ""


def deed(events: Sequence[Event]) -> Event:
    return events[0]


def outcome(roll: Event) -> Literal["passed", "failed"]:
    return "passed" if isinstance(roll, e.Rolled) and roll.check.succeeds(roll.total) else "failed"


def tells_of_a_hurt(event: Event) -> bool:
    return bool(hurts([event]))


def hurts(events: Sequence[Event]) -> list[str]:
    taken = []
    for event in events:
        if isinstance(event, e.Suffered):
            taken.append(event.condition.title())
        elif isinstance(event, e.Acted) and event.push:
            taken.append(price_of_push(event.pool, event.push).title)
    return taken
