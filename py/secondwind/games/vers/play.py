"""What is spent, sustained and suffered by a VERS character in play."""

from dataclasses import field
from typing import Annotated, Literal

from secondwind.core.character import OWN_PART, Play, total_of, track
from secondwind.core.ledger import Change
from secondwind.core.record import Count, Id, Limit, Name, Record, Tally, slug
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


EffectName = Literal["guard", "helped", "again", "counter", "exposed", "disarmed", "tripped"]
_EFFECTS = {
    "guard": "+2 Dodge",
    "helped": "+2 on the next attack",
    "again": "A free attack at \N{MINUS SIGN}3",
    "counter": "+2 on a counter",
    "exposed": "\N{MINUS SIGN}2 on the next defence",
    "disarmed": "Disarmed",
    "tripped": "Tripped",
}


class Effect(Record):
    """What a stunt has left behind. With no `last_turn`, it stays until it is ended by hand."""

    name: EffectName
    last_turn: Tally = 0
    # Whom a counter is against.
    against: Id = ""

    @property
    def title(self) -> str:
        return _EFFECTS[self.name]


class VersPlay(Play):
    fatigue: PoolState = field(default_factory=PoolState)
    energy: PoolState = field(default_factory=PoolState, metadata=track("energy"))
    sustained: tuple[Sustained, ...] = field(default=(), metadata=track("energy"))
    conditions: Held = field(default_factory=dict, metadata=OWN_PART)
    source_available: bool = field(default=True, metadata=track("source"))
    acted: bool = False
    breather: bool = False
    # How many of the Injuries that are held are lethal.
    lethal: Held = field(default_factory=dict, metadata=OWN_PART)
    # Below 0 only if two devices have each given the same point back.
    momentum_spent: Annotated[int, Limit(-(10**6), 10**6)] = field(
        default=0, metadata=total_of("momentum_changes")
    )
    momentum_changes: tuple[Change, ...] = ()
    effects: tuple[Effect, ...] = field(default=(), metadata=track("effects"))
    # A Discipline roll has failed.
    out: bool = False
    # In this fight: the id of whoever was last attacked or attacking, and what was last attacked with.
    facing: Id = ""
    means: Name = ""
    # The rest are for this Turn. In `actions`, a Complex one counts as three.
    attacked: Tally = 0
    actions: Tally = 0
    extra_actions: Tally = 0
    momentum_used: bool = False
    discipline: Literal["", "passed", "used"] = ""

    def __post_init__(self) -> None:
        for name, number in self.conditions.items():
            slots = CONDITIONS[name].slots
            if not 0 <= number <= slots:
                raise Refusal(f"{name.title()} can be held from 0 to {slots} times, not {number}.")

    def effect(self, name: EffectName) -> Effect | None:
        return next((each for each in self.effects if each.name == name), None)

    def of(self, pool: PoolName) -> PoolState:
        return self.fatigue if pool == "fatigue" else self.energy
