"""Columns for Fudge's own values: a level of the ladder, a Gift's levels, and a rate of fatigue."""

import re
from typing import Any, get_args

from secondwind.core.record import Count, Duration
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import DAY, HOUR
from secondwind.fudge.content import TRAIT_LEVELS
from secondwind.fudge.ladder import BY_WORD, SEVEN_LEVELS, Ladder, Level, level_choices, word_for
from secondwind.mechanics.catalogue.columns import NUMBER, Amount, Number, OneOf, within

A_LEVEL = "a level from Terrible to Superb"
_NUMBERS = {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})\b")
_WHOLE = r"(\d{1,9})(?:[.,]0{1,2})?"
_LEVEL_UNIT = r"(?:[ -]?(?:gift |fault )?(?:levels?|lvls?|points?|pts?|gifts?|faults?))?"
_LEVELS = re.compile(
    rf"(?:levels? )?[-+−]?{_WHOLE}{_LEVEL_UNIT}"
    rf"( ?\+| or more| each| ?(?:/|per) ?level| ?(?:[-–/]|to|or) ?\d{{1,2}})?{_LEVEL_UNIT}"
)
_UNITS = {"m": 1, "h": HOUR, "d": DAY}
_SPAN = r"(\d{1,4}(?:[.,]\d{1,2})?)? ?(minutes?|mins?|m|hours?|hrs?|h|days?|d)(?![a-z])(?: and)? ?"
_RATE = re.compile(
    rf"{_WHOLE}(?: fatigue)?(?: ?(?:points?|pts?|box|boxes|fp))?"
    rf"(?: ?(?:per|every|each|for each|for every|an?|/) ?((?:{_SPAN})++)(?:of [a-z ]+)?)?"
)


def level_column(
    label: str, hint: str = "", *, for_none: tuple[str, ...] = (), ladder: Ladder = (), **more: Any
) -> OneOf:
    """With words `for_none`, it may hold no level."""
    options = ({"": "None"} if for_none else {}) | level_choices(ladder)
    own = {word_for(level, ladder).casefold(): level for level in SEVEN_LEVELS}
    words = {**BY_WORD, **own, **dict.fromkeys(for_none)}
    if ladder:
        # A row holds the campaign's word, as a usual one may have been given to another level.
        options = {word: word for word in options.values()}
    expected = f"a level from {word_for(Level.TERRIBLE, ladder)} to {word_for(Level.SUPERB, ladder)}"
    return OneOf(label, hint, **{"options": options, "words": words, "expected": expected, **more})


class Levels(Amount):
    def parse(self, key: str, word: str, cell: str) -> dict[str, Any]:
        if not (word := _with_digits(word)):
            return {}
        if word.removesuffix(".") in ("variable", "varies", "var"):
            return {key: 1, "variable": True}
        if not (found := _LEVELS.fullmatch(word)):
            raise Refusal(f"Levels is “{word}”, and should be a number such as 2, or 1+.")
        return {key: within("Levels", int(found[1]), TRAIT_LEVELS), "variable": bool(found[2])}


class Rate(Amount):
    def parse(self, key: str, word: str, cell: str) -> dict[str, Any]:
        if not (word := _with_digits(word)):
            return {}
        if not (found := _RATE.fullmatch(re.sub(r"half(?: an)?[ -]hour", "30 minutes", word))):
            raise Refusal(f"Score is “{word}”, and should be a number, or a rate such as 1 per 2 hours.")
        spans = re.findall(_SPAN, found[2] or "")
        every = sum(float(amount.replace(",", ".") or 1) * _UNITS[unit[0]] for amount, unit in spans)
        return {
            key: within("Score", int(found[1]), get_args(Count)[1]),
            "every": within("The period in minutes", round(every), get_args(Duration)[1]),
        }


def _with_digits(word: str) -> str:
    return _NUMBER_WORD.sub(lambda found: _NUMBERS[found[0]], word)


class Band(Number):
    """A range of damage, such as "4, 5" or "6+", gives its first number."""

    pattern = (
        rf"(?:up to |[<>]= ?|[≤≥] ?)?{NUMBER}(?: ?\+| (?:or|and) (?:less|fewer|under|more|over|up)"
        r"|(?:(?: ?[-,/] ?| to | or | and )\d{1,2}){1,9})?"
    )


class WoundPenalty(Number):
    def number_in(self, word: str) -> int | None:
        """A penalty can only count against a roll, so tables often leave out its sign."""
        found = super().number_in(word)
        return -abs(found) if found and not word.startswith("+") else found
