"""A move: one change to play, as plain data.

It says what was meant ("mark up to box 3", never "toggle"), so it still makes sense on a table that has
changed since. It carries its dice, so every device that makes it gets the same result.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from secondwind.core.event import Event
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table


@dataclass(frozen=True)
class Move:
    name: str
    # The ids of those who make it.
    who: tuple[str, ...]
    arguments: Mapping[str, Any] = field(default_factory=dict)
    # The face of each die, in the order of rolling.
    dice: tuple[int, ...] = ()
    # Made on the GM's device, so its rolls are kept from the players.
    private: bool = False
    # The same on every device, and stored on the ledger entries that it makes. A preview needs none.
    id: str = ""


@dataclass(frozen=True)
class Result:
    """`move` now holds any dice that were rolled for it. `events` is by character id."""

    move: Move
    before: Table[Any]
    table: Table[Any]
    events: Mapping[str, tuple[Event, ...]]


class Dice:
    """Gives a move the faces that it carries and then, if there is an `rng`, fresh ones."""

    def __init__(self, carried: Sequence[int] = (), rng: Random | None = None) -> None:
        self._carried, self._rng = carried, rng
        self.rolled: list[int] = []

    def roll(self, number: int, faces: Sequence[int]) -> list[int]:
        return [self._next(faces) for _ in range(number)]

    def _next(self, faces: Sequence[int]) -> int:
        if len(self.rolled) < len(self._carried):
            face = self._carried[len(self.rolled)]
        elif self._rng:
            face = self._rng.choice(faces)
        else:
            raise Refusal("That move does not carry all of its dice.")
        if face not in faces:
            raise Refusal(f"No such die shows {face}.")
        self.rolled.append(face)
        return face
