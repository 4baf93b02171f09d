"""A long list, a page at a time. The form's field `page` says which."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from secondwind.files.arguments import Values

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    last: int

    @property
    def choices(self) -> dict[int, str]:
        return {number: f"{number} of {self.last}" for number in range(1, self.last + 1)}


def page_of(items: Sequence[T], size: int, typed: Values) -> Page[T]:
    last, wanted = max(1, ceil(len(items) / size)), str(typed.get("page", ""))
    number = min(max(1, int(wanted)), last) if wanted.isdecimal() else 1
    return Page(items[(number - 1) * size : number * size], number, last)
