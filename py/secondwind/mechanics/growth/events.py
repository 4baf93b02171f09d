"""The events of growth. A game saves its own subclass of each, which knows the game's words."""

from typing import ClassVar

from secondwind.core.event import Event
from secondwind.core.record import Name
from secondwind.core.text.formatting import count, listing
from secondwind.mechanics.growth.ledger import Gain


class Awarded(Event):
    FOR_PLAYERS: ClassVar = {"reason": ""}
    POINT: ClassVar[str]

    experience: int = 0
    reason: Name = ""

    def given(self) -> list[str]:
        return [count(self.experience, self.POINT)] * bool(self.experience)

    def sentence(self) -> str:
        if self.experience < 0:
            text = f"Correction: {count(-self.experience, self.POINT)} taken off"
        else:
            text = f"Awarded {listing(self.given())}"
        return text + f" ({self.reason})" * bool(self.reason)


class Gained(Event):
    gain: Gain

    def what_changed(self) -> str:
        return self.gain.what_changed()

    def sentence(self) -> str:
        return f"{self.what_changed()}, {self.gain.how_gained()}"


class GainTakenBack(Gained):
    refund: int = 0

    def sentence(self) -> str:
        points = count(abs(self.refund), self.gain.POINT)
        settled = f", with {points} {'refunded' if self.refund > 0 else 'more for later steps'}"
        return f"Taken back: {self.what_changed()}" + settled * bool(self.refund)
