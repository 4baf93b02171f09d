"""Wounds, and the boxes that they mark."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from secondwind.core.ledger import MadeByMove
from secondwind.games.plain_fudge.entries import WOUND_LEVELS, WoundLevel, WoundRow


class Wound(MadeByMove):
    """It keeps its own level, whichever box it has to take."""

    level: WoundLevel = "scratch"
    # Its level when it was taken.
    first: WoundLevel | None = None

    @classmethod
    def duplicate_keys(cls, entries: Sequence[Self]) -> Sequence[object]:
        """A new wound of one level on each of two devices is one wound that both have written down."""
        return [each.first or each.level for each in entries]

    @property
    def choice(self) -> object:
        return self.level


class Box(NamedTuple):
    row: WoundRow
    # The index of the wound that marks it.
    wound: int | None


def laid_out(table: Sequence[WoundRow], wounds: Sequence[Wound]) -> list[Box]:
    """Oldest first, each wound takes the lowest open box at or above its level. With none, it marks none."""
    boxes = [Box(row, None) for row in table for _ in range(row.boxes)]
    for index, wound in enumerate(wounds):
        lowest = sum(row.boxes for row in table[: WOUND_LEVELS.index(wound.level)])
        if (
            at := next((at for at in range(lowest, len(boxes)) if boxes[at].wound is None), None)
        ) is not None:
            boxes[at] = Box(boxes[at].row, index)
    return boxes


def lowered(level: WoundLevel, steps: int = 1) -> WoundLevel | None:
    """None below a Scratch."""
    place = WOUND_LEVELS.index(level) - steps
    return WOUND_LEVELS[place] if place >= 0 else None


def healed(wounds: Sequence[Wound], levels: int) -> tuple[Wound, ...]:
    """What would be left as a Scratch is gone too."""
    after = ((each, lowered(each.level, levels)) for each in wounds)
    return tuple(each.copy_with(level=level) for each, level in after if level not in (None, "scratch"))
