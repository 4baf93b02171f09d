"""What can happen to a VERS character."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from secondwind.core.event import GROWTH, ROLL, Event, event
from secondwind.core.record import Count, Name, Record
from secondwind.games.vers.build import PoolName
from secondwind.games.vers.check import Check, Total
from secondwind.games.vers.conditions import ConditionName, Push


@event("acted")
class Acted(Event):
    """`price` includes the `surcharge`, and `left` is what the pool then held."""

    name: Name
    pool: PoolName
    price: int
    left: int
    surcharge: int = 0
    sustained: bool = False
    past_limit: bool = False
    push: Push = 0


@event("rolled-3d6", topic=ROLL)
class Rolled(Event):
    """Real dice give a total and no `faces`."""

    check: Check
    total: Total
    faces: tuple[int, ...] = ()

    @property
    def fell_short(self) -> bool:
        return not self.check.succeeds(self.total)


@dataclass(frozen=True)
class SeveralRolled(Event):
    """Each one's name and degrees, for the bar. It is never saved: their logs have their own rolls."""

    degrees: tuple[tuple[str, int], ...]


@event("released")
class Released(Event):
    """`refunded` is what came back at once, under the option that allows it."""

    name: Name
    pool: PoolName
    cost: Count
    refunded: int | None = None


@event("breather-taken")
class BreatherTaken(Event):
    pass


@event("breather-dropped")
class BreatherDropped(Event):
    pass


@event("turn-ended")
class TurnEnded(Event):
    turn: int
    regained: Mapping[PoolName, int] = field(default_factory=dict)
    pushed_lost: Mapping[PoolName, int] = field(default_factory=dict)
    cut_off: bool = False


@event("refilled")
class Refilled(Event):
    pool: PoolName
    before: int
    after: int


@event("pool-corrected")
class PoolCorrected(Refilled):
    pass


@event("fight-ended")
class FightEnded(Event):
    cut_off: bool = False


@event("source-switched")
class SourceSwitched(Event):
    available: bool


@dataclass(frozen=True)
class Resizing(Record):
    """What a change in Focus did to the Energy pool."""

    before: int
    after: int
    available: int


@event("suffered")
class Suffered(Event):
    """`instead_of` is the level that was asked for, if it was full."""

    condition: ConditionName
    instead_of: ConditionName | None = None
    energy: Resizing | None = None


@event("healed")
class Healed(Event):
    condition: ConditionName
    energy: Resizing | None = None


@event("rank-changed", GROWTH)
class RankChanged(Event):
    trait: Name
    before: int
    after: int
