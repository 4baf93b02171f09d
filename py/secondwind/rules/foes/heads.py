"""The start of a typed line: who, and how many."""

import re
from dataclasses import dataclass

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TIMES = "x\N{MULTIPLICATION SIGN}*"
_LEADING = re.compile(rf"(\d+) ?[{_TIMES}] |(\d+) ?[{_TIMES[1:]}]|[{_TIMES}] ?(\d+) |(\d+) ", re.IGNORECASE)
_FOLLOWING = re.compile(
    rf"(?:(?<!\w)x|[{_TIMES[1:]}]) ?(-?\d+)(?!\w|\.\d)|(?<![\w.])(\d+) ?[{_TIMES}](?!\w)|\( ?(\d+) ?\)",
    re.IGNORECASE,
)
# The first that fits the end of a word. One that changes nothing keeps Thomas and an abbess whole.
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
class Head:
    name: str
    # None if the line does not say.
    count: int | None = None
    # What followed the count.
    rest: str = ""


def head_of(text: str) -> Head:
    """`Bandit x3`, `3x Bandit`, `Bandit (3)`, `3 Bandits` or `three bandits`."""
    text = text.strip()
    if found := _LEADING.match(text):
        return Head(text[found.end() :].strip(), _count(found))
    if found := _FOLLOWING.search(text):
        return Head(text[: found.start()].rstrip(" (["), _count(found), text[found.end() :])
    first, _, name = text.partition(" ")
    # Three Fingers Jack is one man.
    if first.lower() in _NUMBERS and (singular(name) != name or (first.lower() == "one" and name.islower())):
        return Head(name, _NUMBERS.index(first.lower()) + 1)
    return Head(text)


def _count(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups()))[:_MOST_DIGITS])


def singular(name: str) -> str:
    """Wolves are a Wolf each, and Men-at-arms a Man-at-arms."""
    noun = re.split(r"[ -](?:of|at|in|with|from|on)[ -]", name, maxsplit=1, flags=re.IGNORECASE)[0]
    plural, one = next((each for each in _PLURALS if noun.lower().endswith(each[0])), ("", ""))
    kept = len(noun) - len(plural)
    if plural == one or not (kept or one):
        return name
    ending = "".join(old if old.lower() == new else new for old, new in zip(noun[kept:], one, strict=False))
    return noun[:kept] + (ending.upper() if noun.isupper() else ending) + name[len(noun) :]
