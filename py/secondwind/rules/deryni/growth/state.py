"""The dated lists that stand beside a build. Experience Points and owed levels are derived from them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from secondwind.rules.record import Limit, Name, Record

TraitKind = Literal["attribute", "skill", "gift"]
# Age takes a level. The other two give.
Means = Literal["bought", "granted", "age"]
Day = Annotated[int, Limit(1, 10**9)]
Points = Annotated[int, Limit(0, 10**6)]

A_BIRTHDAY = 1


@dataclass(frozen=True)
class Award(Record):
    """All that was awarded on one day. Below 0 it corrects an earlier award."""

    day: Day = 1
    points: Annotated[int, Limit(-(10**6), 10**6)] = 0


@dataclass(frozen=True)
class Gain(Record):
    """A step from wherever the build puts a trait, and not a level, so that the build can change under it.

    `reached` is where it brought the trait at the time: a level with Fair at 0, or so many levels of a Gift.
    """

    kind: TraitKind
    trait: Name
    name: Name
    by: Means = "bought"
    day: Day = 1
    cost: Points = 0
    reached: Annotated[int, Limit(-3, 999)] = 0
    # More than 1 only for a Gift that comes in several levels at once.
    levels: Annotated[int, Limit(1, 99)] = 1

    @property
    def steps(self) -> int:
        return -self.levels if self.by == "age" else self.levels

    @property
    def id(self) -> str:
        """Two devices that have each raised Sword once hold the same gain."""
        return f"{self.by}:{self.kind}:{self.trait}"


@dataclass(frozen=True)
class Birthday(Record):
    day: Day = 1


@dataclass(frozen=True)
class Growth(Record):
    """Three lists, since the GM adds to one while the player adds to another. Each is oldest first."""

    awards: tuple[Award, ...] = ()
    gains: tuple[Gain, ...] = ()
    birthdays: tuple[Birthday, ...] = ()

    @property
    def awarded(self) -> int:
        return sum(each.points for each in self.awards)

    @property
    def from_birthdays(self) -> int:
        return A_BIRTHDAY * len(self.birthdays)

    @property
    def spent(self) -> int:
        return sum(each.cost for each in self.gains)

    @property
    def points(self) -> int:
        """Below 0 only after a merge has brought one device's gains to another's awards."""
        return self.awarded + self.from_birthdays - self.spent
