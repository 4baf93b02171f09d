"""A length of time as people type it: 1,5 or 1:30 or 1h30 or 90 min."""

import re
from fractions import Fraction

from secondwind.core.refusal import Refusal
from secondwind.core.text import numerals
from secondwind.core.text.formatting import DAY, HOUR

WEEK = 7 * DAY
EXPECTED = "a length of time, such as 1:30 or 45 min"

_SPELLINGS = {
    WEEK: "w wk wks week weeks",
    DAY: "d day days",
    HOUR: "h hr hrs hour hours",
    1: "m mn min mins minute minutes",
}
UNITS = {word: minutes for minutes, words in _SPELLINGS.items() for word in words.split()}
# What the bare number counts in "2 hours 15".
_NEXT_UNIT = {WEEK: DAY, DAY: HOUR, HOUR: 1}
_LONGEST = 80

_IN_FIGURES = {
    r"\b(?:a )?half (?:of )?an?\b": "1/2",
    r"\b(?:a )?quarter (?:of )?an?\b": "1/4",
    r"^an?\b": "1",
    r"(\d) ?([a-z]+) and a half$": r"\1 1/2 \2",
    r"(\d) and a half\b": r"\1 1/2",
}
_CLOCK = re.compile(r"(\d*) ?: ?([0-5]\d) ?(?:h|hrs?|hours?)?")
_TERM = re.compile(
    r"(?P<amount>(?:\d+ )?\d+/[1-9]\d*|\d*[.,]\d+|\d+[.,]?) ?(?:(?P<unit>[a-z]+)\.?,? ?(?:and )?|$)"
)


class NotADuration(Refusal):
    def __init__(self, text: str, expected: str = EXPECTED) -> None:
        super().__init__(f"“{text.strip()[:40]}” should be {expected}.")
        self.expected = expected


def minutes_in(text: str, bare_unit: int = HOUR) -> int:
    """To the nearest minute. `bare_unit` is what a number alone counts. Nothing doubtful is guessed at."""
    written = numerals.plain(text).casefold().removeprefix("+")
    if written.startswith("-"):
        raise NotADuration(text, "a length of time, with no minus")
    if not 0 < len(written) <= _LONGEST:
        raise NotADuration(text)
    if re.search(r"\dd\d+(?![\d ]*[hm])", written):
        raise NotADuration(text, "a length of time, and not dice")
    if clock := _CLOCK.fullmatch(written):
        if bare_unit == 1 and written[-1].isdigit():
            # Where minutes are asked for, this may as well be minutes and seconds.
            raise NotADuration(text, f"in whole minutes, or {clock[1] or 0}h{clock[2]} if it means hours")
        return int(clock[1] or 0) * HOUR + int(clock[2])
    for words, figures in _IN_FIGURES.items():
        written = re.sub(words, figures, written)
    total = sum(_minutes(text, amount, unit) for amount, unit in _terms(text, written, bare_unit))
    if 0 < total < 1:
        raise NotADuration(text, "a minute or more")
    return round(total)


def _terms(text: str, written: str, bare_unit: int) -> list[tuple[str, int]]:
    """Each amount with its unit, the largest first."""
    terms: list[tuple[str, int]] = []
    while written:
        if not (term := _TERM.match(written)):
            raise NotADuration(text)
        implied = _NEXT_UNIT.get(terms[-1][1]) if terms else bare_unit
        unit = UNITS.get(term["unit"]) if term["unit"] else implied
        if unit is None or (terms and unit >= terms[-1][1]):
            raise NotADuration(text)
        terms.append((term["amount"].replace(",", "."), unit))
        written = written[term.end() :]
    return terms


def _minutes(text: str, amount: str, unit: int) -> Fraction:
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", amount):
        raise NotADuration(text, "written with no mark for thousands, and two decimals at most")
    # Many write half past one as 1.30. Only .25 and .50 are likelier to be decimals.
    if unit == HOUR and re.fullmatch(r"\d*\.(?!00|25|50)[0-5][05]", amount):
        raise NotADuration(text, f"written {amount.replace('.', ':')} if it means hours and minutes")
    number = sum(map(Fraction, amount.split()), Fraction())
    if unit == 1 and number.denominator != 1:
        raise NotADuration(text, "in whole minutes")
    return number * unit
