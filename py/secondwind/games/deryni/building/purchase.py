"""Character Points, and the skill slots that they buy."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from secondwind.core.record import Limit, Name, Record
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count
from secondwind.fudge.ladder import Level

Method = Literal["broad", "focused", "repeated", "general"]
Points = Annotated[int, Limit(1, 20)]
Slots = Mapping[Level, int]

# What a player is told that each gives. A `Method` is the rulebook's own word.
GIVES: Mapping[Method, str] = {
    "broad": "many skills",
    "focused": "fewer but better",
    "general": "any skills",
    "repeated": "repeated",
}

ADULT_POINTS = 5
FOCUSED_LIMIT = 1
GENERAL_LIMIT = 1

_GREAT, _GOOD, _FAIR, _MEDIOCRE = Level.GREAT, Level.GOOD, Level.FAIR, Level.MEDIOCRE
CHART: Mapping[tuple[Method, int], Slots] = {
    ("broad", 1): {_FAIR: 3, _MEDIOCRE: 1},
    ("broad", 2): {_GOOD: 2, _FAIR: 4},
    ("broad", 3): {_GOOD: 4, _FAIR: 4, _MEDIOCRE: 1},
    ("broad", 4): {_GREAT: 1, _GOOD: 4, _FAIR: 4, _MEDIOCRE: 4},
    ("focused", 1): {_GOOD: 1, _MEDIOCRE: 1},
    ("focused", 2): {_GREAT: 1, _GOOD: 1, _FAIR: 1},
    ("general", 1): {_FAIR: 3},
}
# (oldest age, points) for those under 30.
_YOUTH = ((13, 3), (17, 4), (29, ADULT_POINTS))


def points_at(age: int | None) -> int:
    """Character Points. Someone whose age is still blank counts as a young adult."""
    if age is None:
        return ADULT_POINTS
    return next((points for oldest, points in _YOUTH if age <= oldest), ADULT_POINTS + (age - 20) // 10)


def slots_for(method: Method, points: int) -> Slots:
    if method == "repeated" and points > 1:
        return {level: slots * points for level, slots in CHART["broad", 1].items()}
    if (method, points) not in CHART:
        raise Refusal(f"There is no {method} purchase of {count(points, 'point')}.")
    return CHART[method, points]


@dataclass(frozen=True)
class Pick(Record):
    """A skill in a slot. It keeps its name, so it stays if the catalogue's entry goes."""

    name: Name
    level: Level
    id: Name = ""


@dataclass(frozen=True)
class Purchase(Record):
    method: Method = "broad"
    points: Points = 1
    group: Name = ""
    picks: tuple[Pick, ...] = ()

    def __post_init__(self) -> None:
        slots_for(self.method, self.points)

    @property
    def slots(self) -> Slots:
        return slots_for(self.method, self.points)

    @property
    def free_slots(self) -> dict[Level, int]:
        """For each level with a slot or a pick, best first. Below 0 where it is overfilled."""
        picked = Counter(pick.level for pick in self.picks)
        levels = sorted({*self.slots, *picked}, reverse=True)
        return {level: self.slots.get(level, 0) - picked[level] for level in levels}
