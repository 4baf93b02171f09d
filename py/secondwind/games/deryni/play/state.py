"""What is marked, owed and noted on a Deryni character in play."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, ClassVar, Literal, Self, cast

from secondwind.core.character import FIT, Play
from secondwind.core.ledger import Change, MadeByMove
from secondwind.core.record import Count, Limit, Minutes, Name, Record, Text
from secondwind.games.deryni.catalogue.entries import Kind
from secondwind.games.deryni.fighting.state import Combat, Wound

Pool = Literal["stamina", "power"]
ConditionName = Literal["none", "tired", "weary", "exhausted"]
Bonus = Annotated[int, Limit(-99, 99)]
# Below 0 only if two devices have each spent the same point.
Points = Annotated[int, Limit(-(10**6), 10**6)]


class Condition(Enum):
    """(title, penalty to every roll)"""

    NONE = (FIT, 0)
    TIRED = ("Tired", -1)
    WEARY = ("Weary", -3)
    EXHAUSTED = ("Exhausted", -3)

    def __init__(self, title: str, penalty: int) -> None:
        self.title = title
        self.penalty = penalty

    @property
    def key(self) -> ConditionName:
        """As an event holds it."""
        return cast("ConditionName", self.name.lower())

    @classmethod
    def named(cls, key: ConditionName) -> "Condition":
        return cls[key.upper()]

    @classmethod
    def of(cls, boxes: int, marked: int) -> "Condition":
        """Nobody suffers until a box is marked, however few boxes there are."""
        by_boxes_left = {2: cls.TIRED, 1: cls.WEARY, 0: cls.EXHAUSTED}
        return by_boxes_left.get(boxes - marked, cls.NONE) if marked else cls.NONE


@dataclass(frozen=True)
class Activity(Record):
    """A timed activity, with the minutes done towards its next charge."""

    cost: Count = 0
    every: Minutes = 0
    kind: Kind = "physical"
    spare: Minutes = 0


@dataclass(frozen=True)
class LongTermNote(Record):
    # Below 0 for a note made before the present table's Day 1.
    at: int = 0
    cause: Text = ""
    warning: bool = False
    effect: Text = ""
    dismissed: bool = False

    @property
    def open(self) -> bool:
        """A warning that the GM has yet to rule on."""
        return self.warning and not self.dismissed and not self.effect


@dataclass(frozen=True)
class Modifier(MadeByMove):
    name: Name = ""
    value: Bonus = -1
    active: bool = True

    @property
    def title(self) -> str:
        return self.name.strip() or "Modifier"

    @classmethod
    def occasions(cls, entries: Sequence[Self]) -> Sequence[object]:
        return [each.name.strip().casefold() or None for each in entries]

    @property
    def choice(self) -> object:
        return self.title.casefold(), self.value, self.active


@dataclass(frozen=True)
class Marks(Record):
    stamina: Count = 0
    power: Count = 0


@dataclass(frozen=True)
class DeryniPlay(Play):
    TRACKS: ClassVar = {
        "wounds": ("wounds", "reeling", "knocked_out", "just_felled", "dead"),
        "power": ("power_marked", "power_over"),
    }

    stamina_marked: Count = 0
    power_marked: Count = 0
    # Marks that a smaller pool has no room for. They count again if it grows before any of it is regained.
    stamina_over: Count = 0
    power_over: Count = 0
    # None while awake.
    minutes_out: Minutes | None = None
    spare_rest: Minutes = 0
    # Unbroken sleep so far, towards a night's.
    slept: Minutes = 0
    activity: Activity | None = None
    # Exhausted by a group's activity, and idle for the `dropped_out` minutes since: rest, on passing out.
    dropout: bool = False
    dropped_out: Minutes = 0
    combat: Combat | None = None
    long_term: tuple[LongTermNote, ...] = ()
    # A note was made, and something has been marked ever since.
    noted: bool = False
    # What was marked before the charge that made the newest note, while a correction can still withdraw it.
    before_note: Marks | None = None
    modifiers: tuple[Modifier, ...] = ()
    fudge_points: Points = 0
    item_points: Points = 0
    # What two copies merge by. The rest of a total is what the character began with.
    fudge_changes: tuple[Change, ...] = ()
    item_changes: tuple[Change, ...] = ()
    # Oldest first.
    wounds: tuple[Wound, ...] = ()
    # A round has ended, and its Consciousness Test is still to be made.
    reeling: bool = False
    # The clock when a Consciousness Test was failed.
    knocked_out: int | None = None
    # No round has ended since, so Fudge Points can still take that failure back.
    just_felled: bool = False
    dead: bool = False

    @property
    def awake(self) -> bool:
        return self.minutes_out is None

    @property
    def marked(self) -> int:
        return self.stamina_marked + self.power_marked

    @property
    def counted_modifiers(self) -> list[Modifier]:
        return [each for each in self.modifiers if each.active and each.value]
