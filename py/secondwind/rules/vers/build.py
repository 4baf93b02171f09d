"""The choices that make a VERS character."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from secondwind.rules.record import Limit, Name, Record, Text

PoolName = Literal["fatigue", "energy"]
Size = Literal["simple", "complex"]
Aspect = Literal["none", "tiring", "trivial"]
Attribute = Annotated[int, Limit(-99, 99)]

POOLS: tuple[PoolName, ...] = ("fatigue", "energy")
COSTS = {"simple": 1, "complex": 3}
# (multiplier of the cost, the Aspect's value when building an ability)
ASPECTS = {"none": (1, 0), "tiring": (2, -1), "trivial": (0, 1)}


@dataclass(frozen=True)
class Ability(Record):
    """Anything that is paid for. A plain Simple or Complex Action is an ability with no name."""

    name: Name = ""
    pool: PoolName = "fatigue"
    size: Size = "simple"
    aspect: Aspect = "none"
    sustained: bool = False

    @property
    def cost(self) -> int:
        return COSTS[self.size] * ASPECTS[self.aspect][0]

    @property
    def title(self) -> str:
        return self.name.strip() or f"{self.size.title()} Action"


@dataclass(frozen=True)
class Source(Record):
    name: Name = ""
    bonus: Attribute = 0
    replenishes: Name = ""


@dataclass(frozen=True)
class Build(Record):
    stamina: Attribute = 0
    resolve: Attribute = 0
    source: Source = field(default_factory=Source)
    abilities: tuple[Ability, ...] = ()
    story: Text = ""
