"""Game time."""

from dataclasses import dataclass
from typing import Annotated

from secondwind.rules.formatting import HOUR
from secondwind.rules.record import Limit, Minutes, Record


@dataclass(frozen=True)
class Moment(Record):
    """`clock` counts minutes from the midnight before Day 1."""

    clock: Minutes = 8 * HOUR
    turn: Annotated[int, Limit(1, 10**9)] = 1
