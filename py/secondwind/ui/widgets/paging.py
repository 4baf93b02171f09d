"""A long list, a page at a time. The form's field `page` says which."""

from collections.abc import Sequence
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from secondwind.files.arguments import Values

T = TypeVar("T")


class Page(NamedTuple, Generic[T]):
    items: Sequence[T]
    number: int
    last: int
    choices: dict[int, str]


def page_of(items: Sequence[T], size: int, typed: Values) -> Page[T]:
    last, wanted = max(1, ceil(len(items) / size)), str(typed.get("page", ""))
    number = min(max(1, int(wanted)), last) if wanted.isdecimal() else 1
    choices = {each: f"{each} of {last}" for each in range(1, last + 1)}
    return Page(items[(number - 1) * size : number * size], number, last, choices)
