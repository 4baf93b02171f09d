"""Injury and Focus: two tracks of four levels, each level with its slots."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from secondwind.core.record import Limit
from secondwind.games.vers.build import PoolName

Track = Literal["Injury", "Focus"]
ConditionName = Literal[
    "grazed", "wounded", "impaired", "disabled", "distracted", "flustered", "disoriented", "distraught"
]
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


# (slots, penalty for each), from level 1 up.
_LEVELS = ((3, 0), (2, -1), (1, -2), (1, 0))
_NAMES: Mapping[Track, tuple[ConditionName, ...]] = {
    "Injury": ("grazed", "wounded", "impaired", "disabled"),
    "Focus": ("distracted", "flustered", "disoriented", "distraught"),
}
TRACKS = {
    track: tuple(Condition(name, track, index + 1, *_LEVELS[index]) for index, name in enumerate(names))
    for track, names in _NAMES.items()
}
CONDITIONS = {condition.name: condition for track in TRACKS.values() for condition in track}
PUSH_TRACKS: Mapping[PoolName, Track] = {"fatigue": "Injury", "energy": "Focus"}


def penalty(held: Held, track: Track) -> int:
    return sum(condition.penalty * held.get(condition.name, 0) for condition in TRACKS[track])


def price_of_push(pool: PoolName, points: int) -> Condition:
    return TRACKS[PUSH_TRACKS[pool]][points - 1]
