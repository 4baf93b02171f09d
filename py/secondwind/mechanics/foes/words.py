"""Typed text as clauses of words, and the rule for those that are not understood."""

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from secondwind.core.record import LONGEST_NAME, slug
from secondwind.core.text.names import folded

_QUOTED = r'["“”][^"“”\n]+["“”]'
_CLAUSE = re.compile(rf"(?:{_QUOTED}|[^,;|.\n]|\.(?=\S)|(?<=\b[a-z][a-z])\.)+")
# `Agility-1` is one word that means nothing, as its dash may or may not be a minus.
_WORD = re.compile(rf"{_QUOTED}|(?:\+|(?<!\w)-)\d+(?!\w)|[^\s?&+/:=()\[\]\"“”]+|\S")
_LONGEST_NUMBER = 6
JOINS = ("and", "&", "+", "/")
# These are never part of a new skill's name.
_SMALL_WORD = re.compile(
    "an?|the|no|not|never|without|none|or|but|to|if|when|vs|all|each|any|both|his|her|their|its|one|very"
    "|quite|rather|is|was|are|at|in|on|for|from|by|with|has|only|than"
)
# "passed": not understood, though plainly about this NPC. "lost": it may have begun on someone else.
Outcome = Literal["taken", "passed", "lost"]


def spelling(text: str) -> str:
    """What a name is known by: "Chain mail", "chain-mail" and "chainmail" are one."""
    return slug(folded(text)).replace("-", "") or text


class Word(NamedTuple):
    text: str
    # In quotes, a word is a name and nothing else, so it has no key.
    key: str

    @property
    def number(self) -> int | None:
        digits = self.text[self.text[0] in "+-" :]
        return int(self.text) if digits.isdecimal() and len(digits) <= _LONGEST_NUMBER else None

    @property
    def letter(self) -> str:
        """If the game does not know it: N is a number, Q is in quotes, ? may be a name, and x cannot."""
        odd = _SMALL_WORD.fullmatch(self.key) or not self.key.isidentifier() or re.search(r"\d", self.text)
        return "N" if self.number is not None else "Q" if not self.key else "x" if odd else "?"


class Clause(NamedTuple):
    """What lies between commas. A heading, such as `Gifts:`, holds to the next semicolon or line."""

    text: str
    words: Sequence[Word]
    line: int
    heading: str
    # It is the first since a heading, a semicolon or the start of a line.
    leads: bool


def words_in(text: str) -> list[Word]:
    return [Word(each, "" if re.match(_QUOTED, each) else spelling(each)) for each in _WORD.findall(text)]


def clauses(text: str, headings: Collection[str] = ()) -> list[Clause]:
    found, heading, end = list[Clause](), "", 0
    for match in _CLAUSE.finditer(text):
        if words := words_in(match[0]):
            leads, end = not found or text[end : match.start()].strip(" ") != ",", match.end()
            heading = "" if leads else heading
            if words[1:] and words[0].key in headings and words[1].text in ":=-(":
                heading, words, leads = words[0].key, words[2:], True
                words = [] if match[0].lower().endswith(": none") else words
            found.append(Clause(match[0].strip(), words, text.count("\n", 0, end), heading, leads))
    return found


def number_in(words: Sequence[Word]) -> int | None:
    return next((each.number for each in words if each.number is not None), None)


def name_of(words: Sequence[Word]) -> str:
    """For something that no list has. A name in quotes is kept to the letter."""
    if len(words) == 1 and not words[0].key:
        return words[0].text[1:-1].strip()[:LONGEST_NAME]
    return capitalised(" ".join(each.text for each in words))[:LONGEST_NAME]


def capitalised(name: str) -> str:
    return (name[:1].upper() + name[1:]) if name.islower() else name


class ClauseReader:
    """A clause is taken whole or not at all. After `captain,` the rest of the line may be the captain's."""

    def __init__(self, found: Sequence[Clause]) -> None:
        self.clauses, self.doubts, self._said = found, list[str](), dict[str, object]()

    def take(self, index: int) -> Outcome:
        raise NotImplementedError

    def agrees(self, facts: Sequence[tuple[str, object]]) -> bool:
        """Notes them, unless one contradicts another: `Sword Fair, Sword Great` is a slip, or two people."""
        said = dict(self._said)
        if agreed := all(said.setdefault(key, value) == value for key, value in facts):
            self._said = said
        return agreed

    def take_all(self) -> tuple[str, ...]:
        """Gives the clauses that changed nothing."""
        unread, lost = list[str](), None
        for index, clause in enumerate(self.clauses):
            if lost and lost.line == clause.line:
                unread.append(clause.text)
                self.doubts.append(f"What follows “{lost.text}” may be about someone else. Put remarks last.")
            elif clause.words and (outcome := self.take(index)) != "taken":
                unread.append(clause.text)
                lost = clause if outcome == "lost" and not clause.heading else None
        self.doubts = list(dict.fromkeys(self.doubts))
        return tuple(unread)
