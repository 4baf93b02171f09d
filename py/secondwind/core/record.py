"""What every saved value has in common: stated limits, and room for fields we do not know."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import Field, dataclass, field
from functools import cache
from itertools import takewhile
from typing import Annotated, Any, Self, dataclass_transform, get_args


@dataclass(frozen=True)
class Limit:
    """The range of a number, or of a text's length. Enforced wherever data comes in."""

    least: int
    most: int


@dataclass(frozen=True)
class Pattern:
    """The shape of a text that ends up in an address or a storage key."""

    regex: str
    meaning: str


Id = Annotated[str, Pattern(r"^[A-Za-z0-9_-]{0,64}$", "up to 64 letters, digits, - or _")]
LONGEST_NAME = 200
Name = Annotated[str, Limit(0, LONGEST_NAME)]
LONGEST_TEXT = 20_000
Text = Annotated[str, Limit(0, LONGEST_TEXT)]
Count = Annotated[int, Limit(0, 999)]
Tally = Annotated[int, Limit(0, 10**9)]
Minutes = Annotated[int, Limit(0, 10**12)]
Duration = Annotated[int, Limit(0, 10 * 365 * 24 * 60)]

# Short of a Name's limit, to leave room for the number that makes an id unique.
_SLUG_LENGTH = 190


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
@dataclass(frozen=True)
class Record:
    """A saved value. `unknown` holds a file's other fields, to be written back untouched.

    Every subclass is a frozen dataclass, with no decorator. So results can be cached on it, and `vars()`
    holds more than its fields.
    """

    unknown: Mapping[str, Any] = field(default_factory=dict, kw_only=True, repr=False)

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        for each in vars(cls).values():
            # One blank record can serve as every default. Saving compares each field with its default.
            if (
                isinstance(each, Field)
                and isinstance(each.default_factory, type)
                and issubclass(each.default_factory, Record)
            ):
                each.default_factory = cache(each.default_factory)
        dataclass(frozen=True, kw_only=kw_only)(cls)

    def copy_with(self, **changes: Any) -> Self:
        """`dataclasses.replace` in a third of the time, for what every tap copies. mypy cannot check it."""
        kind: Any = type(self)
        copy: Self = object.__new__(kind)
        values = vars(self).copy()
        for cached in values.keys() - kind.__dataclass_fields__.keys():
            del values[cached]
        assert changes.keys() <= values.keys(), f"{kind.__name__} lacks one of {list(changes)}."
        vars(copy).update(values, **changes)
        if hasattr(copy, "__post_init__"):
            copy.__post_init__()
        return copy

    @classmethod
    def field_type(cls, name: str) -> Any:
        """The class that a field holds in this subclass: `X` for `X`, `X | None` or `tuple[X, ...]`."""
        annotation = cls.__dataclass_fields__[name].type
        return next(iter(get_args(annotation)), annotation)

    def normalise(self, name: str, value: object) -> None:
        """Normalise a field. Only for `__post_init__`."""
        object.__setattr__(self, name, value)


def slug(name: str) -> str:
    """A name without its case, spacing or punctuation: "Truth Reading" is "truth-reading"."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\W_]+", _separator, folded).strip("-")[:_SLUG_LENGTH] or name.strip()[:_SLUG_LENGTH]


def _separator(gap: re.Match[str]) -> str:
    """To `re`, the vowel signs of Hindi or Thai are punctuation. They tell words apart, so they stay."""
    marks = "".join(takewhile(lambda each: unicodedata.category(each).startswith("M"), gap[0]))
    return marks if marks == gap[0] else f"{marks}-"


def free_slug(name: str, taken: Collection[str]) -> str:
    """An id for a new entry. A renamed entry keeps its id, so the name's own may be taken."""
    base = slug(name)
    choices = (base if number == 1 else f"{base}-{number}" for number in range(1, len(taken) + 2))
    return next(choice for choice in choices if choice not in taken)
