"""What is spent, sustained and suffered by a VERS character in play."""

from dataclasses import field

from secondwind.core.character import OWN_PART, Play, track
from secondwind.core.record import Count, Name, Record, slug
from secondwind.core.refusal import Refusal
from secondwind.games.vers.build import PoolName
from secondwind.games.vers.conditions import CONDITIONS, Held


class PoolState(Record):
    # Points missing from the whole pool, whether used, reserved or lost to Focus.
    spent: Count = 0
    pushed: Count = 0
    used_this_turn: int = 0


class Sustained(Record):
    name: Name
    pool: PoolName = "energy"
    cost: Count = 0
    # The ability's own, if it is on the sheet.
    id: Name = ""

    def __post_init__(self) -> None:
        self.normalise("id", self.id or slug(self.name))


class VersPlay(Play):
    fatigue: PoolState = field(default_factory=PoolState)
    energy: PoolState = field(default_factory=PoolState, metadata=track("energy"))
    sustained: tuple[Sustained, ...] = field(default=(), metadata=track("energy"))
    conditions: Held = field(default_factory=dict, metadata=OWN_PART)
    source_available: bool = field(default=True, metadata=track("source"))
    acted: bool = False
    breather: bool = False

    def __post_init__(self) -> None:
        for name, number in self.conditions.items():
            slots = CONDITIONS[name].slots
            if not 0 <= number <= slots:
                raise Refusal(f"{name.title()} can be held from 0 to {slots} times, not {number}.")

    def of(self, pool: PoolName) -> PoolState:
        return self.fatigue if pool == "fatigue" else self.energy
