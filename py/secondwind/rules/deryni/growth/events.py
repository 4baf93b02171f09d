"""What can happen to a character's experience and years."""

from secondwind.rules.deryni.growth.state import Gain
from secondwind.rules.events import GROWTH, Event, event
from secondwind.rules.record import Name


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
