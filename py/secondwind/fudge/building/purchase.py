"""Five-Point building: points spent on a skill group, and the skill slots that they buy."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from secondwind.core.record import Limit, Name, Record
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count
from secondwind.fudge.ladder import Level

Method = Literal["broad", "focused", "repeated", "general"]
MOST_POINTS = 20
MOST_GENERAL = 1
Points = Annotated[int, Limit(1, MOST_POINTS)]
Slots = Mapping[Level, int]
Chart = Mapping[tuple[Method, int], Slots]

# What a player is told that each gives. A `Method` is the rulebook's own word.
GIVES: Mapping[Method, str] = {
    "broad": "many skills",
    "focused": "fewer but better",
    "general": "any skills",
    "repeated": "repeated",
}

# The rows that every Five-Point game has.
SHARED_CHART: Chart = {
    ("broad", 1): {Level.FAIR: 3, Level.MEDIOCRE: 1},
    ("broad", 2): {Level.GOOD: 2, Level.FAIR: 4},
    ("focused", 1): {Level.GOOD: 1, Level.MEDIOCRE: 1},
    ("focused", 2): {Level.GREAT: 1, Level.GOOD: 1, Level.FAIR: 1},
    ("general", 1): {Level.FAIR: 3},
}


class Pick(Record):
    """A skill in a slot. It keeps its name, so it stays if the catalogue's entry goes."""

    name: Name
    level: Level
    id: Name = ""


class Purchase(Record):
    """A game's subclass gives the chart."""

    CHART: ClassVar[Chart] = {}
    # The points that a character may spend on focused purchases in all.
    MOST_FOCUSED: ClassVar[int]

    method: Method = "broad"
    points: Points = 1
    group: Name = ""
    picks: tuple[Pick, ...] = ()

    def __post_init__(self) -> None:
        if (self.method, self.points) not in self.CHART:
            raise Refusal(f"There is no {self.method} purchase of {count(self.points, 'point')}.")

    @property
    def slots(self) -> Slots:
        return self.CHART[self.method, self.points]

    @property
    def picked(self) -> Counter[Level]:
        return Counter(pick.level for pick in self.picks)

    def may_split(self, level: Level) -> bool:
        """Whether a free slot of that level can now become two of the level below."""
        return False

    @property
    def free_slots(self) -> dict[Level, int]:
        """For each level with a slot or a pick, best first. Below 0 where it is overfilled."""
        picked = self.picked
        levels = sorted({*self.slots, *picked}, reverse=True)
        return {level: self.slots.get(level, 0) - picked[level] for level in levels}
