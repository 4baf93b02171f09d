"""Awards and gains: the dated lists that stand beside a build. Experience Points are derived from them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Literal, Self

from secondwind.core.ledger import MadeByMove
from secondwind.core.record import Limit, Name, Record

TraitKind = Literal["attribute", "skill", "gift"]
# Age takes a level. The other two give.
Means = Literal["bought", "granted", "age"]
Day = Annotated[int, Limit(1, 10**9)]
Points = Annotated[int, Limit(0, 10**6)]

SKILLS_TO_A_LEVEL = 2


class Award(MadeByMove):
    """Below 0 it corrects an earlier award."""

    day: Day = 1
    points: Annotated[int, Limit(-(10**6), 10**6)] = 0
    reason: Name = ""

    @property
    def id(self) -> str:
        """Used only if no move is known for it."""
        return str(self.day)

    @property
    def choice(self) -> object:
        return self.points, self.reason


class Gain(MadeByMove):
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
        return f"{self.by}:{self.kind}:{self.trait}"

    @property
    def paid_to_age(self) -> int:
        """In skill levels."""
        return 0 if self.by != "age" else 1 if self.kind == "skill" else SKILLS_TO_A_LEVEL

    @classmethod
    def duplicate_keys(cls, entries: Sequence[Self]) -> Sequence[object]:
        """Two devices that each raise Sword to Good, or pay the same owed level, have done it once."""
        paid = accumulate((each.paid_to_age for each in entries), initial=0)
        return [
            before // SKILLS_TO_A_LEVEL if each.by == "age" else (each.id, each.reached)
            for each, before in zip(entries, paid, strict=False)
        ]

    @property
    def choice(self) -> object:
        return self.id


class Growth(Record):
    """Separate lists, since the GM adds to one while the player adds to the other. Each is oldest first."""

    awards: tuple[Award, ...] = ()
    gains: tuple[Gain, ...] = ()

    @property
    def awarded(self) -> int:
        return sum(each.points for each in self.awards)

    @property
    def earned(self) -> int:
        """From awards, and any other source that a game adds."""
        return self.awarded

    @property
    def spent(self) -> int:
        return sum(each.cost for each in self.gains)

    @cached_property
    def points(self) -> int:
        """Below 0 only if two devices have each spent the same points."""
        return self.earned - self.spent
