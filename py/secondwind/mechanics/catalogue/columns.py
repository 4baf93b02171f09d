"""The kinds of column that a list can have. A form and a pasted list both give an entry as a row of text."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, get_args

from secondwind.core.record import LONGEST_NAME, LONGEST_TEXT, Count, Limit
from secondwind.core.refusal import Refusal
from secondwind.core.text import numerals

# An entry as text, by the keys of its columns. A column's key is the name of the entry's field.
Row = Mapping[str, str]
STAR = "*"
# A pattern that matches nothing.
NEVER = "(?!)"
NUMBER = r"([+-]? ?\d{1,9})(?:\.0{1,2})?"

_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "✅", "☑", STAR)
_NO = ("no", "n", "false", "0", "✗", "✘", "❌", "☐", "")


@dataclass(frozen=True)
class Column:
    """Plain text."""

    label: str
    hint: str = ""
    _: KW_ONLY
    # Other headings that a pasted table may give it, with commas between.
    synonyms: str = ""
    # Its heading may also stand over the names, so it counts only in a table that has another for them.
    only_beside_a_name: bool = False
    multiline: bool = False
    # The warning for a new entry that is pasted without it.
    if_missing: str = ""
    # What the Content tab says of an entry that leaves it blank.
    if_blank: str = ""

    # Its cells can be told by their looks, with no heading.
    recognisable: ClassVar[bool] = False

    def read(self, key: str, cell: str) -> dict[str, Any]:
        """The fields that the cell sets, or a refusal."""
        _require_length(self.label, cell, LONGEST_TEXT if key == "note" else LONGEST_NAME)
        return self.parse(key, " ".join(cell.casefold().split()), cell)

    def parse(self, key: str, word: str, cell: str) -> dict[str, Any]:
        """`word` is the cell in lower case, with single spaces."""
        return {key: cell}

    def write(self, value: Any) -> str:
        return "" if value is None else str(value)


@dataclass(frozen=True, kw_only=True)
class OneOf(Column):
    # What the form offers, and the value of each word that is understood.
    options: Mapping[str, str]
    words: Mapping[str, object]
    expected: str
    # Its words are common in names and descriptions too.
    everyday_words: bool = False

    recognisable = True

    def parse(self, key: str, word: str, cell: str) -> dict[str, Any]:
        if word and word not in self.words:
            raise Refusal(f"{self.label} is “{cell}”, and should be {self.expected}.")
        return {key: self.words[word]} if word in self.words else {}


@dataclass(frozen=True, kw_only=True)
class YesNo(OneOf):
    options: Mapping[str, str] = field(default_factory=lambda: {"": "No", "yes": "Yes"})
    words: Mapping[str, object] = field(default_factory=lambda: {word: word in _YES for word in _YES + _NO})
    expected: str = "yes or no"
    # A pattern for the words that mean yes wherever they stand in a line.
    phrase: str = NEVER

    recognisable = False

    def write(self, value: Any) -> str:
        return "yes" if value else ""


class Amount(Column):
    """A number with words around it, such as "1 per 2 hours". A subclass parses it."""

    recognisable = True


@dataclass(frozen=True, kw_only=True)
class Number(Column):
    # The field's type, which has the limits.
    of_type: object = Count
    shown_as: Callable[[int], str] = str

    recognisable = True
    pattern: ClassVar[str] = NUMBER
    expected: ClassVar[str] = "a whole number"

    def parse(self, key: str, word: str, cell: str) -> dict[str, Any]:
        if not word:
            return {}
        if (number := self.number_in(numerals.plain(cell.casefold()))) is None:
            raise Refusal(f"{self.label} is “{cell}”, and should be {self.expected}.")
        return {key: within(self.label, number, get_args(self.of_type)[1])}

    def number_in(self, word: str) -> int | None:
        found = re.fullmatch(self.pattern, "0" if word == "none" else word)
        return int(found[1].replace(" ", "")) if found else None

    def write(self, value: Any) -> str:
        return self.shown_as(value)


@dataclass(frozen=True, kw_only=True)
class Link(Column):
    """It holds the id of an entry of the list `to`, and shows that entry's name."""

    to: str
    # What a message calls the entry that has this column.
    holder: str = ""
    # Why Replace keeps the entries that it names, if it does.
    protects: str = ""

    def without_deleted(self, value: Any, ids: Collection[str]) -> Any:
        """The field's value once only these ids are left."""
        return value


class Reference(Link):
    """The entry must exist. If it is deleted the id stays, as a character may still have that entry."""


class Prerequisite(Link):
    """An unknown name makes a new entry. A deleted one could never be met, so it is cleared."""

    def read(self, key: str, cell: str) -> dict[str, Any]:
        _require_length(f"A name under {self.label}", cell, LONGEST_NAME)
        return {}

    def without_deleted(self, value: Any, ids: Collection[str]) -> Any:
        return value if value in ids else ""


@dataclass(frozen=True, kw_only=True)
class Names(Link):
    """Several entries, with commas between. The list that has this column saves it."""

    # What messages call one of the entries, and its place in this column.
    item: str = ""
    listing: str = ""

    def read(self, key: str, cell: str) -> dict[str, Any]:
        for name in names_in(cell):
            _require_length(f"A name under {self.label}", name, LONGEST_NAME)
        return {}

    def without_deleted(self, value: Any, ids: Collection[str]) -> Any:
        return tuple(key for key in value if key in ids)


_NAME = Column("Name", synonyms="title, trait, entry, item")
_NOTE = Column(
    "Description",
    synonyms="note, desc, detail, effect, summary, meaning, text, comment, what it does, use, example",
    multiline=True,
)


def name_and_note(**between: Column) -> dict[str, Column]:
    return {"name": _NAME, **between, "note": _NOTE}


def names_in(cell: str) -> list[str]:
    """A comma inside brackets is part of a name: "Languages (Latin, Greek)"."""
    return [name.strip() for name in re.findall(r"(?:\([^()\n]*+\)|[^,;\n])++", cell) if name.strip()]


def unstarred(name: str) -> str:
    return name.removesuffix(STAR).strip() or name


def within(label: str, value: int, limit: Limit) -> int:
    if not limit.least <= value <= limit.most:
        raise Refusal(f"{label} is {value:,}, and should be from {limit.least:,} to {limit.most:,}.")
    return value


def _require_length(label: str, text: str, most: int) -> None:
    if len(text) > most:
        raise Refusal(f"{label} is {len(text):,} characters long, and may be {most:,} at most.")
