"""What can happen in a fight, and to its wounds. A wound is named as its campaign named it at the time."""

from dataclasses import dataclass
from typing import Literal

from secondwind.core.event import ROLL, Event, event
from secondwind.core.pins import Pin
from secondwind.core.record import Id, Name
from secondwind.fudge.check import Check
from secondwind.fudge.dice import CHECK_DICE
from secondwind.games.deryni.events import Checked
from secondwind.games.deryni.fighting.blow import Blow

Test = Literal["death", "consciousness"]
Method = Literal["first-aid", "surgery", "healing"]
MENDING = "mending"


@event("struck", ROLL)
class Struck(Event):
    """It is in the logs of both. A miss has no `wound`, and one that was `overruled` is not the sum's."""

    MUTUAL = True

    attacker: Name
    target: Name
    attacker_id: Id
    target_id: Id
    blow: Blow
    wound: Name = ""
    overruled: bool = False

    @property
    def fell_short(self) -> bool:
        return not self.wound


@event("wounded")
class Wounded(Event):
    """One that was marked by hand is `by` nobody."""

    wound: Name
    by: Name = ""


@event("tested", ROLL)
class Tested(Event):
    test: Test
    check: Check
    roll: int
    difficulty: int

    @property
    def charms(self) -> bool:
        return self.test == "death" and self.roll == CHECK_DICE

    @property
    def passed(self) -> bool:
        return self.charms or self.check.meets(self.roll, self.difficulty)

    @property
    def fell_short(self) -> bool:
        return not self.passed


@event("test-settled")
class SettledWithoutDice(Event):
    test: Test
    passed: bool
    by: Literal["word", "fudge", "charm"]


@event("turned-mortal")
class TurnedMortal(Event):
    wound: Name


@event("knocked-out")
class KnockedOut(Event):
    pass


@event("came-round", MENDING)
class CameRound(Event):
    pass


@event("death-ruled")
class DeathRuled(Event):
    dead: bool


@event("treatment-rolled", ROLL)
class TreatmentRolled(Checked):
    patient: Id = ""
    wound: Pin = ""
    method: Method = "first-aid"
    entirely: bool = False


@event("wound-changed", MENDING)
class WoundChanged(Event):
    """With no `after` it is gone."""

    by: Literal["first-aid", "surgery", "healing", "time", "word", "luck"]
    before: Name
    after: Name = ""


# These sum up a whole move, as a table's `outcome`. They are in no log.


@dataclass(frozen=True)
class GoBegun(Event):
    """With no `fighter`, all have had their go. `tests` are due from so many, if the round is new."""

    round: int
    fighter: Name
    tests: int = 0


@dataclass(frozen=True)
class Reordered(Event):
    fighters: tuple[Name, ...]
