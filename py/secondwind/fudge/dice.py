"""Fudge dice, each showing -1, 0 or +1, and their exact odds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TypeVar

FACES = (-1, 0, 1)
CHECK_DICE = 4
T = TypeVar("T")
# What the app's own dice showed. Of real dice, it is told only the total.
Faces = tuple[int, ...]


@cache
def ways(dice: int = CHECK_DICE) -> Mapping[int, int]:
    """How many throws give each total, lowest first."""
    return Counter(sorted(map(sum, product(FACES, repeat=dice))))


@cache
def odds(dice: int = CHECK_DICE) -> Mapping[int, Fraction]:
    """The chance of each total, lowest first."""
    return {total: Fraction(throws, len(FACES) ** dice) for total, throws in ways(dice).items()}


def totals(dice: int = CHECK_DICE) -> list[int]:
    """What so many can show, highest first."""
    return list(odds(dice))[::-1]


def opposed_odds(
    outcome: Callable[[int, int], T], dice: int, roll: int | None, their_roll: int | None
) -> defaultdict[T, Fraction]:
    """The chance of each `outcome` of two sides' totals. Either side's dice may have fallen already."""
    mine, theirs = (odds(dice) if shown is None else {shown: Fraction(1)} for shown in (roll, their_roll))
    found: defaultdict[T, Fraction] = defaultdict(Fraction)
    for my_total, their_total in product(mine, theirs):
        found[outcome(my_total, their_total)] += mine[my_total] * theirs[their_total]
    return found


def chance_of_at_least(needed: int) -> Fraction:
    return sum((chance for total, chance in odds().items() if total >= needed), Fraction())
