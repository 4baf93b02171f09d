"""The numbers of a weapon, a kind of armour or a wound, as tables write them: "−1", "4, 5", "2 weeks"."""

import re
from typing import Literal

from secondwind.core.text import numerals

Figure = Literal["number", "band", "penalty", "days"]

_NUMBER = r"([+-]? ?\d{1,9})(?:\.0{1,2})?"
_PATTERNS: dict[Figure, str] = {
    "number": _NUMBER,
    "penalty": _NUMBER,
    "band": rf"(?:up to |[<>]= ?|[≤≥] ?)?{_NUMBER}"
    r"(?: ?\+| (?:or|and) (?:less|fewer|under|more|over|up)|(?:(?: ?[-,/] ?| to | or | and )\d{1,2}){1,9})?",
    "days": rf"{_NUMBER}(?: ?(?:days?|d|weeks?))?",
}
_WEEK = 7


def figure_in(cell: str, kind: Figure) -> int | None:
    """A band of damage gives its first number. None if it cannot be read."""
    word = numerals.plain(cell.casefold())
    if word == "none" or (word, kind) == ("never", "days"):
        return 0
    if not (found := re.fullmatch(_PATTERNS[kind], word)):
        return None
    number = int(found[1].replace(" ", ""))
    # A penalty can only count against a roll, so tables often leave out its sign.
    if kind == "penalty" and not word.startswith("+"):
        return -abs(number)
    return number * _WEEK if "week" in word else number
