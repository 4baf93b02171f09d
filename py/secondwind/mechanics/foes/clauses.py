"""Splits typed stats into clauses and words, and holds what all games' readers of them share."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from secondwind.core.character import Character
from secondwind.core.foe_notation import ParsedStats
from secondwind.core.record import LONGEST_NAME, slug
from secondwind.core.text.names import folded

_QUOTED = r'["“”][^"“”\n]+["“”]'
_CLAUSE = re.compile(rf"(?:{_QUOTED}|[^,;|.\n]|\.(?=\S)|(?<=\b[a-z][a-z])\.)+")
# `Agility-1` is one word that means nothing, as its dash may or may not be a minus.
_WORD = re.compile(rf"{_QUOTED}|(?:\+|(?<!\w)-)\d+(?!\w)|[^\s?&+/:=()\[\]\"“”]+|\S")
_LONGEST_NUMBER = 6
# These are never part of a new skill's name.
_SMALL_WORD = re.compile(
    "an?|the|no|not|never|without|none|or|but|to|if|when|vs|all|each|any|both|his|her|their|its|one|very"
    "|quite|rather|is|was|are|at|in|on|for|from|by|with|has|only|than"
)
# A clause that is not understood is skipped. If it may name someone else, as `captain,` does, so is the
# rest of its line.
Outcome = Literal["applied", "skip", "skip-line"]


def match_key(text: str) -> str:
    """For comparing names: "Chain mail", "chain-mail" and "chainmail" have one key."""
    return slug(folded(text)).replace("-", "") or text


class Word(NamedTuple):
    text: str
    # Its `match_key`. Blank for a word in quotes, which is a name and never a keyword.
    key: str

    @property
    def number(self) -> int | None:
        digits = self.text[self.text[0] in "+-" :]
        return int(self.text) if digits.isdecimal() and len(digits) <= _LONGEST_NUMBER else None

    @property
    def letter(self) -> str:
        """Its letter in a shape, unless the game knows it: N number, Q in quotes, ? maybe a name, x other."""
        odd = _SMALL_WORD.fullmatch(self.key) or not self.key.isidentifier() or re.search(r"\d", self.text)
        return "N" if self.number is not None else "Q" if not self.key else "x" if odd else "?"


class Clause(NamedTuple):
    """What lies between commas. A heading, such as `Gifts:`, applies up to the next semicolon or line."""

    text: str
    words: Sequence[Word]
    line: int
    heading: str
    # It is the first since a heading, a semicolon or the start of a line.
    is_first: bool


def words_in(text: str) -> list[Word]:
    return [Word(each, "" if re.match(_QUOTED, each) else match_key(each)) for each in _WORD.findall(text)]


def clauses(text: str, headings: Collection[str] = ()) -> list[Clause]:
    found, heading, end = list[Clause](), "", 0
    for match in _CLAUSE.finditer(text):
        if words := words_in(match[0]):
            is_first, end = not found or text[end : match.start()].strip(" ") != ",", match.end()
            heading = "" if is_first else heading
            if words[1:] and words[0].key in headings and words[1].text in ":=-(":
                heading, words, is_first = words[0].key, words[2:], True
                words = [] if match[0].lower().endswith(": none") else words
            found.append(Clause(match[0].strip(), words, text.count("\n", 0, end), heading, is_first))
    return found


def number_in(words: Sequence[Word]) -> int | None:
    return next((each.number for each in words if each.number is not None), None)


def as_name(words: Sequence[Word]) -> str:
    """A name for something that no list has. One in quotes is kept exactly."""
    if len(words) == 1 and not words[0].key:
        return words[0].text[1:-1].strip()[:LONGEST_NAME]
    return capitalised(" ".join(each.text for each in words))[:LONGEST_NAME]


def capitalised(name: str) -> str:
    return (name[:1].upper() + name[1:]) if name.islower() else name


def stat_rows(**rows: Iterable[str]) -> dict[str, str]:
    return {heading: text for heading, items in rows.items() if (text := ", ".join(items))}


class ClauseReader:
    """A clause is applied whole or not at all.

    Picking known words out of it would put armour on a messenger who carries the mail.
    """

    def __init__(self, found: Sequence[Clause]) -> None:
        self.clauses, self.doubts, self._claims = found, list[str](), dict[str, object]()

    def apply(self, index: int) -> Outcome:
        raise NotImplementedError

    def finished(self) -> Character:
        raise NotImplementedError

    def record(self, claims: Sequence[tuple[str, object]]) -> bool:
        """False, with nothing recorded, on a contradiction such as `Sword Fair, Sword Great`."""
        known = dict(self._claims)
        if consistent := all(known.setdefault(key, value) == value for key, value in claims):
            self._claims = known
        return consistent

    def read(self) -> ParsedStats:
        unread, stop = list[str](), None
        for index, clause in enumerate(self.clauses):
            if stop and stop.line == clause.line:
                unread.append(clause.text)
                self.doubts.append(f"What follows “{stop.text}” may be about someone else. Put remarks last.")
            elif clause.words and (outcome := self.apply(index)) != "applied":
                unread.append(clause.text)
                stop = clause if outcome == "skip-line" and not clause.heading else None
        return ParsedStats(self.finished(), tuple(unread), tuple(dict.fromkeys(self.doubts)))
