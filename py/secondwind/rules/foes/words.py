"""A typed line as clauses of words, each of which remembers where it stood."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from secondwind.rules.names import folded
from secondwind.rules.record import LONGEST_NAME, slug

_QUOTES = '"“”'
_TOKEN = re.compile(
    r"""["“”][^"“”]+["“”]  # a name to be taken whole
    | (?<![^\s(:=,;])[-+]\d+(?!\w)  # a number with its sign
    | [,;|] | \.(?!\S)  # the end of a clause
    | [&+/]
    | [^\s,;|&+/:=()\[\]"“”.-]+ (?:[.-](?!\d)[^\s,;|&+/:=()\[\]"“”.-]+ | \.\d+)*""",
    re.VERBOSE,
)
_LONGEST_NUMBER = 6
JOINS = ("and", "&", "+", "/")


def spelling(text: str) -> str:
    """What a name is known by: "Chain mail", "chain-mail" and "chainmail" are one."""
    return slug(folded(text)).replace("-", "")


class Word(NamedTuple):
    text: str
    key: str
    start: int
    end: int
    quoted: bool

    @property
    def number(self) -> int | None:
        digits = self.text[self.text[0] in "+-" :]
        return int(self.text) if digits.isdecimal() and len(digits) <= _LONGEST_NUMBER else None

    def among(self, keys: Collection[str]) -> bool:
        return not self.quoted and self.key in keys


def clauses(line: str) -> list[list[Word]]:
    found: list[list[Word]] = [[]]
    for token in _TOKEN.finditer(line):
        if token[0] in ",;|.":
            found.append([])
        else:
            found[-1].append(Word(token[0], spelling(token[0]), *token.span(), token[0][0] in _QUOTES))
    return list(filter(None, found))


def typed(line: str, words: Sequence[Word]) -> str:
    """From the first of these words to the last, with any bracket that they leave open."""
    text = line[words[0].start : words[-1].end]
    return text + ")" * (text.count("(") > text.count(")"))


def name_in(line: str, words: Sequence[Word]) -> str:
    """For something that no list has. A name in quotes is kept to the letter."""
    if len(words) == 1 and words[0].quoted:
        return words[0].text[1:-1].strip()[:LONGEST_NAME]
    return capitalised(typed(line, words))[:LONGEST_NAME]


def capitalised(name: str) -> str:
    return (name[:1].upper() + name[1:]) if name.islower() else name


def quoted(name: str) -> str:
    return '"' + " ".join(name.translate(dict.fromkeys(map(ord, _QUOTES), "'")).split()) + '"'


def is_plain(name: str) -> bool:
    """Whether it comes through a line unchanged without quotes."""
    words = [word for clause in clauses(name) for word in clause]
    return " ".join(each.text for each in words if each.number is None and not each.quoted) == name != ""


def left_over(
    line: str, words: Sequence[Word], used: Collection[int], idle: Collection[str]
) -> Iterator[str]:
    """Each stretch of words whose indexes were not used, unless all of it is `idle`."""
    for taken, indexes in groupby(range(len(words)), used.__contains__):
        stretch = [words[index] for index in indexes]
        if not taken and not all(each.among(idle) for each in stretch):
            while stretch[0].among(JOINS):
                stretch.pop(0)
            while stretch[-1].among(idle):
                stretch.pop()
            yield typed(line, stretch)
