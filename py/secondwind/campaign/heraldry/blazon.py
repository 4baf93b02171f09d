"""A coat is saved as its blazon, in heraldic English. So every wording here must stay readable for ever."""

import re
from contextlib import suppress
from functools import lru_cache

from secondwind.campaign.heraldry.coat import CHARGES, DESIGNS, DIVISIONS, PLAIN, TINCTURES, Coat

_NUMBERS = {2: "two", 3: "three", 4: "four"}


@lru_cache(maxsize=256)
def blazon_of(coat: Coat, *, in_full: bool = False) -> str:
    """A tincture that two things share is named once, after both, unless it is wanted `in_full`."""
    number, first_of_two = DESIGNS[coat.design], in_full or coat.second != coat.charge_tincture
    charges = coat.charge and (
        _one(coat.charge) if number == 1 else f"{_NUMBERS[number]} {CHARGES[coat.charge]}"
    )
    ordinary = _one(coat.design)
    if coat.design in DIVISIONS:
        words = f"{coat.design} {coat.field} and {coat.second}"
        words += f", {charges} counterchanged" if charges else ""
    elif coat.design in PLAIN:
        words = f"{coat.field}, {charges} {coat.charge_tincture}"
    elif not charges:
        words = f"{coat.field}, {ordinary} {coat.second}"
    elif number == 1:
        joint = "within" if coat.design == "bordure" else "and"
        charges += f" {coat.charge_tincture}" * first_of_two
        words = f"{coat.field}, {charges} {joint} {ordinary} {coat.second}"
    else:
        ordinary += f" {coat.second}" * first_of_two
        words = f"{coat.field}, {ordinary} between {charges} {coat.charge_tincture}"
    return words.capitalize()


def parse_blazon(blazon: str) -> Coat | None:
    """None unless every word is understood. Case, spacing and punctuation do not matter."""
    words = _bare(blazon)
    tinctures = [each for each in words.split() if each in TINCTURES]
    if len(tinctures) not in (2, 3):
        return None
    field, *others = tinctures
    named = (one for one, many in CHARGES.items() if _bare(one) in words or _bare(many) in words)
    charge = next(named, "")
    for design in (each for each in DESIGNS if each in PLAIN or _bare(each) in words):
        second, third = (others[-1], others[0]) if DESIGNS[design] == 1 else (others[0], others[-1])
        with suppress(ValueError):
            coat = Coat(field, design, second, charge, third)
            if words in (_bare(blazon_of(coat)), _bare(blazon_of(coat, in_full=True))):
                return coat
    return None


def _one(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _bare(text: str) -> str:
    """With a space on either side of each word."""
    return re.sub(r"\W+", " ", f" {text.lower()} ")
