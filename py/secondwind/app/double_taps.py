"""Drops an accidental second tap or key press, unless its control is meant to be repeated."""

from dataclasses import dataclass
from math import dist

# From lifting the finger to its landing again. Double taps take 90 to 200 ms.
DOUBLE_TAP_MS = 275
# Nobody answers a new screen sooner than this, however long it took to draw.
REACTION_MS = 200
# Less than a target's width, so that the middle of the next control is always somewhere else.
THUMB_PX = 32


@dataclass(frozen=True)
class Press:
    time: float
    # A point on the screen, or a key with its modifiers.
    spot: tuple[float, float] | str
    # Names the control if it is meant to be repeated.
    repeatable: str = ""
    # False for a tap on plain text, or a key that only types or moves the focus.
    acts: bool = True
    held: bool = False

    def is_near(self, other: "Press") -> bool:
        if isinstance(self.spot, str) or isinstance(other.spot, str):
            return self.spot == other.spot
        return dist(self.spot, other.spot) <= THUMB_PX


class DoubleTaps:
    """It goes by where a press lands and not by what it hits, since the first may have changed the screen."""

    def __init__(self) -> None:
        self._first: Press | None = None
        self._until = 0.0

    def is_echo(self, press: Press) -> bool:
        first = self._first
        if first is None or not press.is_near(first):
            return press.held and press.acts
        repeated = press.repeatable and press.repeatable == first.repeatable
        return press.held or (press.time < self._until and not repeated)

    def admit(self, press: Press, lifted: float) -> bool:
        """Whether a finished press counts. An echo prolongs the wait, so that three taps are one too."""
        if self.is_echo(press):
            self._until = max(self._until, lifted + DOUBLE_TAP_MS)
            return False
        self._first, self._until = press if press.acts else None, lifted + DOUBLE_TAP_MS
        return True

    def note_drawing(self, began: float, ended: float) -> None:
        """A slow answer to the first press must not use up the wait."""
        if began < self._until:
            self._until = max(self._until, ended + REACTION_MS)
