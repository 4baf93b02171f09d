"""The events of a Fudge character's growth."""

from dataclasses import field

from secondwind.core.event import GROWTH, event
from secondwind.core.text.formatting import count
from secondwind.fudge.content import GIFT_NOUNS
from secondwind.fudge.growth.state import Gain
from secondwind.fudge.ladder import Ladder
from secondwind.mechanics.growth import events


@event("awarded", GROWTH, public=True)
class Awarded(events.Awarded):
    POINT = Gain.POINT

    fudge_points: int = 0

    def given(self) -> list[str]:
        luck = [count(self.fudge_points, "Fudge Point")] * bool(self.fudge_points)
        return super().given() + luck or ["no Fudge Points, being at the limit"]


@event("gained", GROWTH)
class Gained(events.Gained):
    gain: Gain
    arcane: bool = False
    ladder: Ladder = field(default=(), kw_only=True)

    def what_changed(self) -> str:
        return self.gain.what_changed(self.ladder)

    @property
    def is_public(self) -> bool:
        return not self.arcane and self.gain.kind not in GIFT_NOUNS


@event("gain-taken-back", GROWTH)
class GainTakenBack(events.GainTakenBack, Gained):
    gain: Gain
