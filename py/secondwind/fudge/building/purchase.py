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


class Pick(Record):
    """A skill in a slot. It keeps its name, so it stays if the catalogue's entry goes."""

    name: Name
    level: Level
    id: Name = ""


class Purchase(Record):
    """A game's subclass gives the chart."""

    CHART: ClassVar[Chart] = {}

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
    def free_slots(self) -> dict[Level, int]:
        """For each level with a slot or a pick, best first. Below 0 where it is overfilled."""
        picked = Counter(pick.level for pick in self.picks)
        levels = sorted({*self.slots, *picked}, reverse=True)
        return {level: self.slots.get(level, 0) - picked[level] for level in levels}
