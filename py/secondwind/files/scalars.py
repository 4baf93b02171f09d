"""Single values as people type them: any letter case, stray spaces, numbers in quotes."""

import re
from collections.abc import Mapping
from typing import Any, NoReturn

from secondwind.core.record import Limit, Pattern, slug
from secondwind.core.text import numerals
from secondwind.files.errors import Unreadable
from secondwind.fudge.ladder import ANY_BY_WORD, Level

ANY_NUMBER = Limit(-(10**12), 10**12)
ANY_TEXT = Limit(0, 20_000)
MOST_ITEMS = 10_000

_LONGEST_NUMBER = 100
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def refuse(value: object, expected: str) -> NoReturn:
    if isinstance(value, list | dict):
        shown = "a list" if isinstance(value, list) else "a set of fields"
    else:
        shown = "empty" if value is None or not str(value).strip() else f"“{str(value)[:40]}”"
    raise Unreadable(f"is {shown}, and should be {expected}")


def integer(value: object, limit: Limit = ANY_NUMBER) -> int:
    number = value
    if isinstance(value, str) and len(value) <= _LONGEST_NUMBER:
        found = re.fullmatch(r"([+-]?) ?(\d{1,15})(?:[.,]0{0,2})?", numerals.plain(value))
        number = int(found[1] + found[2]) if found else None
    if isinstance(number, bool) or not isinstance(number, int | float) or number != int(number):
        refuse(value, "a whole number")
    if not limit.least <= number <= limit.most:
        refuse(value, f"from {limit.least:,} to {limit.most:,}")
    return int(number)


def text(value: object, limit: Limit | Pattern = ANY_TEXT) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        refuse(value, "text")
    written = str(value)
    if isinstance(limit, Pattern):
        return written.strip() if re.fullmatch(limit.regex, written.strip()) else refuse(value, limit.meaning)
    if len(written) > limit.most:
        raise Unreadable(f"is {len(written):,} characters long, and may be {limit.most:,} at most")
    return written


def boolean(value: object) -> bool:
    return value if isinstance(value, bool) else bool(one_of(value, _BOOLEANS, "true or false"))


def level(value: object) -> Level:
    """Never from a number: 2 could mean Great, or the second rung, which is Poor."""
    return Level(one_of(value, ANY_BY_WORD, "a level from Terrible to Superb, as a word"))


def one_of(value: object, choices: Mapping[str, Any], expected: str = "") -> Any:
    word = slug(value) if isinstance(value, str) else str(value)
    return choices[word] if word in choices else refuse(value, expected or f"one of: {', '.join(choices)}")
