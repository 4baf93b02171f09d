"""Game time."""

from typing import Annotated

from secondwind.core.record import Limit, Minutes, Record
from secondwind.core.text.formatting import HOUR


class Moment(Record):
    """`clock` counts minutes from the midnight before Day 1."""

    clock: Minutes = 8 * HOUR
    turn: Annotated[int, Limit(1, 10**9)] = 1
