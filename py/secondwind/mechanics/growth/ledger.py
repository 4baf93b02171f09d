"""Awards and gains: the lists that stand beside a build. The points to spend are derived from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar, Self

from secondwind.core.ledger import MadeByMove
from secondwind.core.record import Limit, Name, Record
from secondwind.core.text.formatting import count

Day = Annotated[int, Limit(1, 10**9)]
Points = Annotated[int, Limit(0, 10**6)]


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

    `reached` is where it brought the trait at the time. Each game says what `kind` and `by` may be.
    """

    # What the game calls the points that pay for it.
    POINT: ClassVar[str]

    kind: Name
    trait: Name
    name: Name
    by: Name = "bought"
    day: Day = 1
    cost: Points = 0
    reached: Annotated[int, Limit(-99, 999)] = 0

    @property
    def steps(self) -> int:
        return 1

    @property
    def id(self) -> str:
        return f"{self.by}:{self.kind}:{self.trait}"

    @classmethod
    def duplicate_keys(cls, entries: Sequence[Self]) -> Sequence[object]:
        """Two devices that each take the same step have taken it once."""
        return [(each.id, each.reached) for each in entries]

    @property
    def choice(self) -> object:
        return self.id

    def level_in_words(self, level: int, words: tuple[str, ...] = ()) -> str:
        """Blank for a trait that is not held. `words` are the campaign's own for its levels, if any."""
        raise NotImplementedError

    def what_changed(self, words: tuple[str, ...] = ()) -> str:
        before, after = (self.level_in_words(self.reached - less, words) for less in (self.steps, 0))
        return f"{self.name} from {before} to {after}"

    def how_gained(self) -> str:
        return "granted by the GM" if self.by == "granted" else f"for {count(self.cost, self.POINT)}"

    def without_earlier(self, gone: Self) -> Self:
        """It now leads to another level, and keeps the price that was paid."""
        return self.copy_with(reached=self.reached - gone.steps)


@dataclass(frozen=True)
class Step:
    """A trait's next step up from `level`. Its `gain` holds the price."""

    level: int
    gain: Gain
    # Why nobody can have it, not even free, or "".
    barred: str = ""
    # Why only the GM can give it, or "".
    not_for_sale: str = ""

    def refused(self, *, free: bool) -> str:
        return self.barred or ("" if free else self.not_for_sale)


class Growth(Record):
    """Separate lists, since the GM adds to one while the player adds to the other. Each is oldest first."""

    awards: tuple[Award, ...] = ()
    gains: tuple[Gain, ...] = ()

    @property
    def awarded(self) -> int:
        return sum(each.points for each in self.awards)

    @property
    def earned(self) -> int:
        """From awards, and any other list that a game adds."""
        return self.awarded

    @property
    def spent(self) -> int:
        return sum(each.cost for each in self.gains)

    @cached_property
    def points(self) -> int:
        return self.earned - self.spent
