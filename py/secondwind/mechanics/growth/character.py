"""A character who grows. Its game says what can be gained, and at what price."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, ClassVar, Self, TypeVar

from secondwind.core.character import Character
from secondwind.core.entry_refs import by_identity
from secondwind.core.event import Event
from secondwind.core.ledger import entries_in
from secondwind.core.remark import Remark
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, day_hour_minute
from secondwind.mechanics.growth.events import Awarded
from secondwind.mechanics.growth.ledger import Gain, Growth, Step


class WithGrowth(Character, kw_only=True):
    AWARDED: ClassVar[type[Awarded]]

    growth: Growth = field(default_factory=Growth)

    def next_step(self, trait: str) -> Step:
        """`trait` is a kind, a colon and an id: "skill:sword". A skill may be a name of the player's own."""
        raise NotImplementedError

    def traits_to_gain(self) -> Mapping[str, Entry]:
        """All that the character has or might gain, as `next_step` takes them."""
        raise NotImplementedError

    def gain_event(self, gain: Any, *, taken_back: bool = False) -> Event:
        raise NotImplementedError

    def require_may_take_back(self, index: int) -> None:
        """May refuse, for the gain at that place in the list."""

    @property
    def today(self) -> int:
        return day_hour_minute(self.play.moment.clock)[0]

    @property
    def takes_awards(self) -> bool:
        return True

    @property
    def point_name(self) -> str:
        return self.AWARDED.POINT

    @property
    def points_to_spend(self) -> int:
        """Below 0 if two devices have each spent the same points, or the build has taken some back."""
        return self.growth.points

    def other_points(self) -> list[tuple[str, int]]:
        """Those that were not awarded, each with where it came from."""
        return []

    def shortfall(self, gain: Gain) -> int:
        """What costs nothing can be had even in debt."""
        return max(0, gain.cost - self.points_to_spend) if gain.cost else 0

    def with_growth(self, **changes: Any) -> Self:
        return replace(self, growth=replace(self.growth, **changes))

    def with_gain(self, gain: Gain) -> Self:
        after = self.with_growth(gains=(*self.growth.gains, gain))
        return after.logged(after.gain_event(gain)).fitted_to_sheet()

    def as_built(self) -> Self:
        no_gains = type(self.growth)(awards=self.growth.awards)
        return self if self.growth == no_gains else replace(self, growth=no_gains)

    def gains_since(self, earlier: Self) -> list[Event]:
        """What another device has done, as the events that would have done it here."""
        old, new = earlier.growth, self.growth
        if old is new:
            return []
        given, now_given = entries_in(old.awards), entries_in(new.awards)
        had, has = by_identity(old.gains), by_identity(new.gains)
        return [
            *(self.AWARDED(-each.points) for key, each in given.items() if now_given.get(key) != each),
            *(
                self.AWARDED(each.points, each.reason)
                for key, each in now_given.items()
                if given.get(key) != each
            ),
            *(earlier.gain_event(each, taken_back=True) for key, each in had.items() if key not in has),
            *(self.gain_event(each) for key, each in has.items() if key not in had),
        ]

    def growth_reminders(self) -> list[Remark]:
        """Their step is the tab where they are settled."""
        debt = f"{count(-self.points_to_spend, self.point_name)} more spent than awarded."
        return [Remark("in-debt", debt, "growth")] * (self.points_to_spend < 0)


G = TypeVar("G", bound=WithGrowth)
