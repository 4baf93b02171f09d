"""Telling NPCs of one kind apart: Bandit, Bandit 2, Bandit 3."""

from collections.abc import Iterable

_MOST_DIGITS = 6
# Short of a name's limit, to leave room for the number.
_LONGEST_STEM = 190


def without_number(name: str) -> str:
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() and len(number) <= _MOST_DIGITS else name


class FreeNames:
    """A number follows the highest that is taken, so a newcomer is never mistaken for one who fell."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken: set[str] = set()
        self._highest: dict[str, int] = {}
        for name in taken:
            self._note(name)

    def take(self, name: str) -> str:
        stem = without_number(name)[:_LONGEST_STEM]
        number = self._highest.get(stem, 0)
        clashes = name in self._taken or (number > 0 and name == stem)
        while clashes:
            number += 1
            name = f"{stem} {number}"
            clashes = name in self._taken
        self._note(name)
        return name

    def _note(self, name: str) -> None:
        stem = without_number(name)
        number, stem = int(name[len(stem) :] or 1), stem[:_LONGEST_STEM]
        self._highest[stem] = max(number, self._highest.get(stem, 0))
        self._taken.add(name)
