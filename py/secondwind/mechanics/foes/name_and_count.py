"""The start of a typed line: who, and how many."""

import re
from collections.abc import Callable
from dataclasses import dataclass

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBERS = {word: number for number, word in enumerate(_WORDS, 1)} | {"a dozen": 12}
# Whatever may be part of saying how many. Only a plain number is then taken for a count.
_AMOUNT = re.compile(
    rf"(?:(?:[~\d][-+/~\dd]*|d\d\S*|[-+]|{'|'.join(_WORDS)}|\w+teen|(?:twen|thir|for|fif)ty\S*|dozens?|hundred"
    r"|an?|half|few|some|several|many|about|up|or|so|to|(?:pair|couple|score|pack|band|group) of) )+",
    re.IGNORECASE,
)
_TIMES = re.compile(
    r"[(\[]?(?:(?:(?<!\w)x|[\u00d7*]) ?(-?\d+)(?![-+/.]?\w)|(?<![-+/.\w])(\d+) ?(?:x\b|[\u00d7*]))[)\]]?",
    re.IGNORECASE,
)
_MEASURE = re.compile(r"(?:years?|yrs?|foot|feet|ft|inch|lbs?|ton|headed|legged|eyed)\b", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"\( ?(\d+) ?\)")
# A larger number, or one after a name such as Young Tom, is more likely an age.
_MOST_IN_BRACKETS = 9
# (plural ending, singular ending). The first match is used, so the equal pairs protect Thomas and abbess.
_PLURALS = (
    *((ending, ending) for ending in ("ss", "us", "is", "as", "os")),
    *((f"{stem}ves", f"{stem}f") for stem in ("ol", "el", "al", "ie", "ar")),
    *((f"{stem}s", stem) for stem in ("zombie", "pixie", "valkyrie", "brownie", "kelpie", "selkie")),
    *((f"{stem}es", stem) for stem in ("ss", "ch", "sh", "x", "hero")),
    ("wives", "wife"),
    ("children", "child"),
    ("men", "man"),
    ("ies", "y"),
    ("s", ""),
)
_MOST_DIGITS = 9


@dataclass(frozen=True)
class NameAndCount:
    name: str
    # None if the line does not say.
    count: int | None = None
    # What followed the count.
    rest: str = ""
    # What looked like a count but gives no exact number, such as `a few`.
    unread: str = ""


def split_count(text: str, is_a_foe: Callable[[str], object]) -> NameAndCount:
    """`Bandit x3`, `3x Bandit`, `Bandit (3)`, `3 Bandits` or `three bandits`."""
    if is_a_foe(text := text.strip()):
        return NameAndCount(text)
    if found := _TIMES.search(text):
        before, after = text[: found.start()].strip(), text[found.end() :]
        count = int((found[1] or found[2])[:_MOST_DIGITS])
        return NameAndCount(before, count, after) if before else NameAndCount(after.strip(), count)
    if found := _AMOUNT.match(text):
        amount, name = found[0].strip(), text[found.end() :]
        if amount.isdecimal() and not _MEASURE.match(name):
            return NameAndCount(name, int(amount[:_MOST_DIGITS]))
        # Three Fingers Jack is one man.
        noun = re.split(r" ?\(| (?:with|without|in|wearing|carrying|armed) ", name)[0]
        many = singular(noun) != noun
        if amount.lower() in _NUMBERS and (many or (amount.lower() == "one" and name.islower())):
            return NameAndCount(name, _NUMBERS[amount.lower()])
        if many and amount.lower() not in ("a", "an"):
            return NameAndCount(name, unread=amount)
    if found := _IN_BRACKETS.search(text):
        name, count, rest = text[: found.start()].strip(), int(found[1][:_MOST_DIGITS]), text[found.end() :]
        is_small = count <= _MOST_IN_BRACKETS and name[1:].islower()
        sure = is_small or is_a_foe(name) or is_a_foe(singular(name))
        return NameAndCount(name, count, rest) if sure else NameAndCount(name, None, rest, found[0])
    return NameAndCount(text)


def singular(name: str) -> str:
    """Wolves are a Wolf each, and Men-at-arms a Man-at-arms."""
    noun = re.split(r"[ -](?:of|at|in|with|from|on)[ -]", name, maxsplit=1, flags=re.IGNORECASE)[0]
    plural, one = next((each for each in _PLURALS if noun.lower().endswith(each[0])), ("", ""))
    kept = len(noun) - len(plural)
    if plural == one or not (kept or one):
        return name
    ending = "".join(old if old.lower() == new else new for old, new in zip(noun[kept:], one, strict=False))
    return noun[:kept] + (ending.upper() if noun.isupper() else ending) + name[len(noun) :]
