"""The exact odds of an exchange."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from secondwind.fudge.dice import ways
from secondwind.games.plain_fudge.entries import WOUND_LEVELS, WoundRow
from secondwind.games.plain_fudge.fights.exchange import CLEAR_WIN, Exchange, Hit, Side

# The chance of no wound, and then of each level.
Chances = list[Fraction]


class _SoFar(NamedTuple):
    """All that matters of the first side's bouts, with wounds counted from 1. Few of these differ."""

    # The sign of the lowest margin.
    worst: int = 1
    # The wound of the first hit that it could deal, and of the first by a clear win.
    first: int | None = None
    clear: int | None = None
    taken: int = 0

    def then(self, other: "_SoFar") -> "_SoFar":
        return _SoFar(
            min(self.worst, other.worst),
            other.first if self.first is None else self.first,
            other.clear if self.clear is None else self.clear,
            max(self.taken, other.taken),
        )

    @property
    def dealt(self) -> int:
        return {1: self.first, 0: self.clear, -1: 0}[self.worst] or 0


def chances(
    exchange: Exchange, table: Sequence[WoundRow], shown: Mapping[str, int | None]
) -> tuple[Chances, Chances]:
    """Of the wound that the first side deals, and of the worst that it takes. `shown` are real dice, by id.

    The foes are taken one at a time, as every combination of their dice would be too many.
    """

    def throws(side: Side) -> list[tuple[Side, int]]:
        known = shown.get(side.id) if side.rolls else 0
        return [(side.copy_with(roll=r), n) for r, n in (ways() if known is None else {known: 1}).items()]

    def rank(hit: Hit | None) -> int | None:
        return None if hit is None else (None, *WOUND_LEVELS).index(hit.wound(table))

    mine, *others = map(throws, exchange.sides)
    dealt, taken = Counter[int](), Counter[int]()
    for one, weight in mine:
        states = {_SoFar(): weight}
        for other in others:
            bouts = Counter[_SoFar]()
            for side, times in other:
                margin, hit, struck = exchange.bout(one, side)
                clear = rank(hit) if margin >= CLEAR_WIN else None
                bouts[_SoFar(max(-1, min(1, margin)), rank(hit), clear, rank(struck) or 0)] += times
            before, states = states, defaultdict(int)
            for state, so_many in before.items():
                for bout, times in bouts.items():
                    states[state.then(bout)] += so_many * times
        for state, so_many in states.items():
            dealt[state.dealt] += so_many
            taken[state.taken] += so_many
    ranks, total = range(len(WOUND_LEVELS) + 1), dealt.total()
    return [Fraction(dealt[each], total) for each in ranks], [Fraction(taken[each], total) for each in ranks]
