"""One pool's numbers, all derived from the build, the options and what is spent."""

from dataclasses import dataclass

from secondwind.games.vers.build import Build, PoolName
from secondwind.games.vers.conditions import penalty
from secondwind.games.vers.play import PoolState, VersPlay
from secondwind.games.vers.rules import Options

FLAT_ALLOWANCE = 3


@dataclass(frozen=True)
class Pool:
    """whole - lost to Focus = size; size - reserved = ceiling; available never exceeds the ceiling."""

    name: PoolName
    build: Build
    play: VersPlay
    options: Options

    @property
    def title(self) -> str:
        return self.name.title()

    @property
    def state(self) -> PoolState:
        return self.play.of(self.name)

    @property
    def in_use(self) -> bool:
        return self.options.pools in ("both", self.name)

    @property
    def base(self) -> int:
        return max(2 * (self.build.stamina + self.build.resolve), self.options.minimum_pool)

    @property
    def bonus(self) -> int:
        return self.build.source.bonus if self.name == "energy" else 0

    @property
    def whole(self) -> int:
        return max(0, self.base + self.bonus)

    @property
    def lost(self) -> int:
        return min(self.whole, -2 * penalty(self.play.conditions, "focus")) if self.name == "energy" else 0

    @property
    def size(self) -> int:
        return self.whole - self.lost

    @property
    def reserved(self) -> int:
        return sum(each.cost for each in self.play.sustained if each.pool == self.name)

    @property
    def overdrawn(self) -> bool:
        """More Energy is reserved than there is, so none can be used until something is released."""
        return self.name == "energy" and self.reserved > self.size

    @property
    def ceiling(self) -> int:
        return max(0, self.size - self.reserved)

    @property
    def available(self) -> int:
        """Without pushed points."""
        return max(0, min(self.ceiling, self.whole - self.state.spent))

    @property
    def in_hand(self) -> int:
        """With pushed points."""
        return self.available + self.state.pushed

    @property
    def attribute(self) -> int:
        """The one that this pool recovers by."""
        return self.build.stamina if self.name == "fatigue" else self.build.resolve

    @property
    def turn_limit(self) -> int | None:
        """None under the flat limit, which charges more but forbids nothing."""
        if self.options.turn_limit == "flat":
            return None
        by_resolve = self.name == "energy" and self.options.energy_limit == "resolve"
        return max(1, self.build.resolve if by_resolve else self.build.stamina)

    @property
    def left_this_turn(self) -> int:
        """The cost that still fits under the limit or, if it is flat, before the surcharge."""
        return max(0, (self.turn_limit or FLAT_ALLOWANCE) - self.state.used_this_turn)

    @property
    def surcharged(self) -> bool:
        return self.turn_limit is None and self.options.surcharge > 0

    def past_limit(self, cost: int) -> bool:
        return self.turn_limit is not None and cost > self.left_this_turn

    def price(self, cost: int) -> int:
        """A cost with its surcharge."""
        if self.turn_limit is not None:
            return cost
        return cost + self.options.surcharge * max(0, cost - self.left_this_turn)

    @property
    def cut_off(self) -> bool:
        return self.name == "energy" and not self.play.source_available

    @property
    def slow(self) -> bool:
        """It regains a point only at the end of even Turns."""
        return self.attribute <= 1

    @property
    def rate(self) -> int:
        return 1 if self.slow else (self.attribute + (self.options.rounding == "up")) // 2

    @property
    def breather_rate(self) -> int:
        return max(1, self.attribute)

    @property
    def recovery(self) -> int:
        """What the end of this Turn will bring back."""
        if self.cut_off:
            return 0
        usual = 0 if self.slow and self.play.moment.turn % 2 else self.rate
        return min(self.breather_rate if self.play.breather else usual, self.ceiling - self.available)
