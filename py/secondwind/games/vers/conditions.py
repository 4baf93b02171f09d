"""Injury, Focus and Morale: three tracks of four levels, each level with its slots."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from secondwind.core.record import Limit
from secondwind.games.vers.build import AttributeName, PoolName, Track

ConditionName = Literal[
    "grazed",
    "wounded",
    "impaired",
    "disabled",
    "distracted",
    "flustered",
    "disoriented",
    "distraught",
    "unnerved",
    "shaken",
    "disheartened",
    "demoralized",
]
WORST_LEVEL = 4
PUSHES = (1, 2, 3)
Push = Annotated[int, Limit(0, max(PUSHES))]
Held = Mapping[ConditionName, int]


@dataclass(frozen=True)
class Condition:
    name: ConditionName
    track: Track
    level: int
    slots: int
    penalty: int

    @property
    def title(self) -> str:
        return self.name.title()

    def has_room(self, held: Held) -> bool:
        return held.get(self.name, 0) < self.slots


class TrackAttributes(NamedTuple):
    hits_with: AttributeName
    damage_from: AttributeName
    resisted_by: AttributeName


# (slots, penalty for each), from level 1 up.
_LEVELS = ((3, 0), (2, -1), (1, -2), (1, 0))
_NAMES: Mapping[Track, tuple[ConditionName, ...]] = {
    "injury": ("grazed", "wounded", "impaired", "disabled"),
    "focus": ("distracted", "flustered", "disoriented", "distraught"),
    "morale": ("unnerved", "shaken", "disheartened", "demoralized"),
}
TRACKS = {
    track: tuple(Condition(name, track, index + 1, *_LEVELS[index]) for index, name in enumerate(names))
    for track, names in _NAMES.items()
}
CONDITIONS = {condition.name: condition for track in TRACKS.values() for condition in track}
TRACK_ATTRIBUTES: Mapping[Track, TrackAttributes] = {
    "injury": TrackAttributes("agility", "strength", "stamina"),
    "focus": TrackAttributes("intuition", "logic", "resolve"),
    "morale": TrackAttributes("charisma", "presence", "composure"),
}
PUSH_TRACKS: Mapping[PoolName, Track] = {"fatigue": "injury", "energy": "focus"}


def penalty(held: Held, track: Track) -> int:
    return sum(condition.penalty * held.get(condition.name, 0) for condition in TRACKS[track])


def penalties(held: Held) -> list[tuple[str, int]]:
    """Each condition that has one, as a term of a sum."""
    return [
        (each.title + f" x{times}" * (times > 1), each.penalty * times)
        for each in CONDITIONS.values()
        if each.penalty and (times := held.get(each.name))
    ]


def worst_first(held: Held, track: Track) -> list[Condition]:
    """One that is held twice is listed twice."""
    return [each for each in TRACKS[track][::-1] for _ in range(held.get(each.name, 0))]


def first_with_room(held: Held, track: Track, level: int) -> Condition | None:
    """At that level or above."""
    return next((each for each in TRACKS[track][level - 1 :] if each.has_room(held)), None)


def price_of_push(pool: PoolName, points: int) -> Condition:
    return TRACKS[PUSH_TRACKS[pool]][points - 1]
