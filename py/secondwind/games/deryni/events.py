"""What can happen to a Deryni character."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from secondwind.core.event import GROWTH, ROLL, Event, event
from secondwind.core.record import Count, Minutes, Name, Record, Text
from secondwind.fudge.check import Check
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue.entries import Kind
from secondwind.games.deryni.fighting.state import Tally
from secondwind.games.deryni.play.state import ConditionName, Modifier, Pool

LONG_TERM = "long-term"
FudgeUse = Literal["roll", "test", "item"]
Rest = Literal["rest", "sleep", "night", "out"]


@dataclass(frozen=True)
class Split(Record):
    """Where a cost lands. What is `unpaid` does not fit, and is not owed."""

    power: int = 0
    stamina: int = 0
    unpaid: int = 0


@dataclass(frozen=True)
class Shift(Record):
    """How an event changed the character. `penalty` is the new total, if not all of it is fatigue."""

    woke: bool = False
    condition: ConditionName | None = None
    penalty: int | None = None


@dataclass(frozen=True)
class Shifting(Event):
    """An event that may change the character's state."""

    shift: Shift = field(default_factory=Shift, kw_only=True)


@event("charged")
class Charged(Shifting):
    cause: Name
    paid: Split
    kind: Kind = "physical"


@event("recovered")
class Recovered(Shifting):
    pool: Pool
    points: Count


@event("corrected")
class Corrected(Shifting):
    pool: Pool
    before: Count
    after: Count


@event("rested")
class Rested(Shifting):
    """`spare` minutes count towards the next point."""

    how: Rest
    minutes: Minutes
    stamina: Count = 0
    power: Count = 0
    spare: Minutes = 0


@event("passed-out")
class PassedOut(Event):
    pass


@event("woken")
class Woken(Event):
    pass


@event("activity-begun")
class ActivityBegun(Event):
    name: Name
    minutes: Minutes
    cost: Count
    every: Minutes
    kind: Kind = "physical"


@event("stopped-short")
class StoppedShort(Event):
    clock: Minutes
    minutes: Minutes
    kind: Kind = "physical"


@event("waited")
class Waited(Event):
    minutes: Minutes


@event("stood-watch")
class StoodWatch(Event):
    minutes: Minutes


@event("days-passed")
class DaysPassed(Event):
    days: int


@event("clock-corrected")
class ClockCorrected(Event):
    before: Minutes


@event("combat-begun")
class CombatBegun(Event):
    pass


@event("queued")
class Queued(Event):
    """`then` is the condition that the queue will bring, if that is another."""

    cause: Name
    cost: Count
    kind: Kind = "physical"
    then: ConditionName | None = None


@event("unqueued")
class Unqueued(Event):
    points: Tally


@event("combat-ended")
class CombatEnded(Event):
    pass


@event("modifier-changed")
class ModifierChanged(Event):
    """It was added if there is no `before`. `penalty` is the total on every roll, if that has changed."""

    before: Modifier | None = None
    after: Modifier | None = None
    penalty: int | None = None


@event("modifier-switched")
class ModifierSwitched(Event):
    modifier: Modifier
    penalty: int | None = None


@event("fudge-points-changed", GROWTH)
class FudgePointsChanged(Event):
    before: int
    after: int


@event("fudge-points-spent", "luck")
class FudgePointsSpent(Event):
    points: Count
    use: FudgeUse
    left: Count
    too_many: bool = False


@event("item-points-changed")
class ItemPointsChanged(Event):
    before: int
    after: int


@event("note-made", LONG_TERM)
class NoteMade(Event):
    """It is a warning if it has a `gap`: the minutes since the last note."""

    gap: int | None = None


@event("note-withdrawn", LONG_TERM)
class NoteWithdrawn(Event):
    pass


@event("note-deleted", LONG_TERM)
class NoteDeleted(Event):
    made: int
    lifted_a_warning: bool = False


@event("warning-ruled", LONG_TERM)
class WarningRuled(Event):
    """With no effect it was dismissed."""

    effect: Text = ""


@event("checked", ROLL)
class Checked(Event):
    """One that is `sure` took the skill's own level, with no dice. `purpose` is a power or a treatment."""

    check: Check
    roll: int
    difficulty: Level
    sure: bool = False
    purpose: Name = ""

    @property
    def succeeds(self) -> bool:
        return self.check.meets(self.roll, self.difficulty)

    @property
    def fell_short(self) -> bool:
        return not self.succeeds


@event("fought-sleep", ROLL)
class FoughtSleep(Checked):
    """`cost` is that of a tiring action. It is kept in case luck turns the roll afterwards."""

    cost: Count = 0
    kind: Kind = "physical"


@event("contested", ROLL)
class Contested(Event):
    """Logs from before format 3 have no `difficulty`."""

    check: Check
    roll: int
    opponent: int
    their_roll: int
    difficulty: Level | None = None

    @property
    def margin(self) -> int | None:
        return self.check.margin_over(self.roll, self.opponent + self.their_roll, self.difficulty)

    @property
    def fell_short(self) -> bool:
        return self.margin is None or self.margin < 0


# The rest sum up a whole move, as a table's `outcome`. They are in no log.


@dataclass(frozen=True)
class ActivityDone(Shifting):
    """`paid` and `shift` are given if one character did it. `doers` are unnamed at a table of one."""

    name: Name
    minutes: Minutes
    doers: tuple[Name, ...]
    paid: Split | None = None
    stop: StoppedShort | None = None


@dataclass(frozen=True)
class QueueCharged(Shifting):
    """`fighter` is unnamed at a table of one."""

    fighter: Name
    paid: Split
    combat_ended: bool


@dataclass(frozen=True)
class SeveralChecked(Event):
    trait: Text
    difficulty: Level
    passed: tuple[Name, ...]
    failed: tuple[Name, ...]

    @property
    def fell_short(self) -> bool:
        return not self.passed

    @classmethod
    def of(cls, made: Sequence[tuple[str, Checked]]) -> Self:
        """From each one's name and roll."""
        passed, failed = (
            tuple(name for name, each in made if each.succeeds is side) for side in (True, False)
        )
        return cls(made[0][1].check.trait, made[0][1].difficulty, passed, failed)
