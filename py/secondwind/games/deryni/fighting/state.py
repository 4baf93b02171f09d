"""What a fight leaves on a character: a place in the round, and wounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from secondwind.core.ledger import MadeByMove
from secondwind.core.record import Count, Id, Limit, Name, Record
from secondwind.games.deryni.catalogue.arms import Damage, WoundLevel

Tally = Annotated[int, Limit(0, 10**9)]
# In an `Aim`, for no defence or no armour.
NONE = "-"


@dataclass(frozen=True)
class Aim(Record):
    """What the GM chose for a blow. A blank is whatever the rules propose. The three bonuses are the GM's."""

    target: Id = ""
    weapon: Name = ""
    skill: Name = ""
    defence: Name = ""
    armour: Name = ""
    to_attack: Damage = 0
    to_defence: Damage = 0
    to_damage: Damage = 0


@dataclass(frozen=True)
class Combat(Record):
    """One fighter's part in a combat. `physical` and `magic` are the costs that wait for it to end."""

    physical: Tally = 0
    magic: Tally = 0
    round: Tally = 1
    # From 1, once the GM has changed the order.
    place: Count = 0
    # The other of the pair as this round began, and as the last blow left it.
    paired: Id = ""
    facing: Id = ""
    # This fighter's last blow, and its number among all of the combat's.
    aim: Aim | None = None
    blow: Tally = 0
    # The rest are of this round alone. Dice of +4 on a Death Test leave one `charmed`.
    gone: bool = False
    defences: Tally = 0
    fudge_spent: Tally = 0
    charmed: bool = False
    # Came in, or got up, after this fighter's place in the order had passed.
    late: bool = False

    @property
    def queued(self) -> int:
        return self.physical + self.magic


@dataclass(frozen=True)
class Wound(MadeByMove):
    level: WoundLevel = "scratch"
    # The clock when its days at this level began. Below 0 if that was before the present table's Day 1.
    since: int = 0
    treated: bool = False
    # Its Death Test waits.
    untested: bool = False
    # Its level before a failed Death Test made it Mortal, until that round ends.
    was: WoundLevel | None = None
    # Its level when it was taken.
    first: WoundLevel | None = None

    @classmethod
    def occasions(cls, entries: Sequence[Self]) -> Sequence[object]:
        """A new wound of one level on each of two devices is one wound that both have written down."""
        return [each.first or each.level for each in entries]

    @property
    def choice(self) -> object:
        return self.level

    @property
    def progress(self) -> int:
        return (not self.untested) + self.treated
