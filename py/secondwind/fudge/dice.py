"""Fudge dice, each showing -1, 0 or +1, and their exact odds."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import product

FACES = (-1, 0, 1)
CHECK_DICE = 4


@cache
def odds(dice: int = CHECK_DICE) -> Mapping[int, Fraction]:
    """The chance of each total, lowest first."""
    ways = Counter(sum(faces) for faces in product(FACES, repeat=dice))
    return {total: Fraction(ways[total], ways.total()) for total in sorted(ways)}


def throws(shown: int | None, dice: int) -> Mapping[int, Fraction]:
    """One side's dice in an opposed roll, which may have fallen already."""
    return odds(dice) if shown is None else {shown: Fraction(1)}


def chance_of_at_least(needed: int) -> Fraction:
    return sum((chance for total, chance in odds().items() if total >= needed), Fraction())
