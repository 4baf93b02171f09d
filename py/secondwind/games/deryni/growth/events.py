"""What can happen to a character's experience and years."""

from secondwind.core.event import GROWTH, Event, event
from secondwind.core.record import Name
from secondwind.games.deryni.growth.state import Gain


@event("awarded", GROWTH)
class Awarded(Event):
    experience: int = 0
    fudge_points: int = 0
    reason: Name = ""


@event("gained", GROWTH)
class Gained(Event):
    """It is `arcane` if the trait takes Deryni blood."""

    gain: Gain
    arcane: bool = False


@event("gain-taken-back", GROWTH)
class GainTakenBack(Gained):
    refund: int = 0


@event("birthday", GROWTH)
class BirthdayKept(Event):
    age: int
    owes: bool = False


@event("birthday-taken-back", GROWTH)
class BirthdayTakenBack(Event):
    pass
