"""The events of growth, which a move makes here or another device has made elsewhere."""

from collections.abc import Iterator
from typing import ClassVar

from secondwind.core.entry_refs import by_identity
from secondwind.core.event import GROWTH, Event, event
from secondwind.core.ledger import entries_in
from secondwind.core.record import Name
from secondwind.core.text.formatting import count, listing
from secondwind.fudge.growth.grown import Grown
from secondwind.fudge.growth.state import Gain
from secondwind.fudge.ladder import describe


@event("awarded", GROWTH, public=True)
class Awarded(Event):
    FOR_PLAYERS: ClassVar = {"reason": ""}

    experience: int = 0
    fudge_points: int = 0
    reason: Name = ""

    def sentence(self) -> str:
        given = [in_points(self.experience)] * bool(self.experience)
        given += [count(self.fudge_points, "Fudge Point")] * bool(self.fudge_points)
        if self.experience < 0:
            text = f"Correction: {in_points(-self.experience)} taken off"
        else:
            text = f"Awarded {listing(given)}" if given else "Awarded no Fudge Points, being at the limit"
        return text + f" ({self.reason})" * bool(self.reason)


@event("gained", GROWTH)
class Gained(Event):
    gain: Gain
    arcane: bool = False

    @property
    def is_public(self) -> bool:
        return not self.arcane and self.gain.kind != "gift"

    def sentence(self) -> str:
        return f"{what_changed(self.gain)}, {how_gained(self.gain)}"


@event("gain-taken-back", GROWTH)
class GainTakenBack(Gained):
    refund: int = 0

    def sentence(self) -> str:
        refund = self.refund
        settled = f", with {in_points(abs(refund))} {'refunded' if refund > 0 else 'more for later steps'}"
        return f"Taken back: {what_changed(self.gain)}" + settled * bool(refund)


def what_changed(gain: Gain) -> str:
    if gain.kind == "gift":
        return f"The Gift {gain.name}" + f" at {gain.reached} levels" * (gain.reached > 1)
    return f"{gain.name} from {describe(gain.reached - gain.steps)} to {describe(gain.reached)}"


def how_gained(gain: Gain) -> str:
    ways = {"bought": f"for {in_points(gain.cost)}", "granted": "granted by the GM", "age": "with age"}
    return ways[gain.by]


def in_points(points: int) -> str:
    return count(points, "Experience Point")


def between(earlier: Grown, later: Grown) -> Iterator[Event]:
    """What another device has done to a character's growth, as the events that would have done it here."""
    old, new = earlier.growth, later.growth
    given, now_given = entries_in(old.awards), entries_in(new.awards)
    yield from (Awarded(-each.points) for key, each in given.items() if now_given.get(key) != each)
    yield from (
        Awarded(each.points, reason=each.reason) for key, each in now_given.items() if given.get(key) != each
    )
    had, has = by_identity(old.gains), by_identity(new.gains)
    for gain in (each for key, each in had.items() if key not in has):
        yield GainTakenBack(gain, earlier.is_arcane(gain.kind, gain.trait), gain.cost)
    for gain in (each for key, each in has.items() if key not in had):
        yield Gained(gain, later.is_arcane(gain.kind, gain.trait))
