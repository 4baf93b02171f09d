"""The rolls that a player has pinned to the tracker.

A pin is a skill's id, or else a kind and an id: "attribute:perception". One that names nothing that the
character can roll is passed over, and counts again if the build or the rules change back.
"""

from collections.abc import Callable
from typing import NamedTuple

from secondwind.core.character import Character
from secondwind.core.record import LONGEST_NAME
from secondwind.ui.markup import Control, do


class Rollable(NamedTuple):
    """Something on the sheet, with the tap that opens its roll."""

    title: str
    figure: str
    tap: Control
    note: str = ""


class PinnedRolls:
    def __init__(self, character: Character, find: Callable[[str], tuple[str, Rollable] | None]) -> None:
        self._find = find
        found = {saved: each for saved in character.kit.pinned if (each := find(saved))}
        self.rolls = dict(found.values())
        # Under other rules, a skill may be known by another id than the one that was saved.
        self._saved = {pin: saved for saved, (pin, _) in found.items()}

    def switch(self, key: str) -> tuple[str, bool, Control] | None:
        """The roll's title, whether it is pinned, and the tap that changes that."""
        if not (found := self._find(key)):
            return None
        pin, roll = found
        pinned, name = pin in self.rolls, roll.title[:LONGEST_NAME]
        tap = do("pin_roll", roll=self._saved.get(pin, pin), name=name, pinned=not pinned)
        return roll.title, pinned, tap.keeping_dialog()
