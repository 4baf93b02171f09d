"""The moves that give and heal a condition, on either track."""

from dataclasses import replace

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Record
from secondwind.core.refusal import Refusal
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.conditions import CONDITIONS, TRACKS, ConditionName


class Resizing(Record):
    """What a change in Focus did to the Energy pool."""

    before: int
    after: int
    available: int


@event("suffered", public=True)
class Suffered(Event):
    """`instead_of` is the level that was asked for, if it was full."""

    condition: ConditionName
    instead_of: ConditionName | None = None
    energy: Resizing | None = None

    @property
    def injury(self) -> str:
        return self.condition.title()

    def sentence(self) -> str:
        why = f", as {self.instead_of.title()} is full" if self.instead_of else ""
        return f"{self.public_sentence()}{why}{_resizing(self.energy)}"

    def public_sentence(self) -> str:
        return f"Now {self.condition.title()}"


@event("healed", public=True)
class Healed(Event):
    condition: ConditionName
    energy: Resizing | None = None

    def sentence(self) -> str:
        return self.public_sentence() + _resizing(self.energy)

    def public_sentence(self) -> str:
        return f"{self.condition.title()} healed"


def _resizing(energy: Resizing | None) -> str:
    if energy is None:
        return ""
    return f": the Energy pool goes from {energy.before} to {energy.after}, with {energy.available} available"


@move(by="player")
def suffer(character: VersCharacter, condition: ConditionName) -> VersCharacter:
    """At a full level it moves up to the next with room."""
    wanted, held = CONDITIONS[condition], character.play.conditions
    taken = next((each for each in TRACKS[wanted.track][wanted.level - 1 :] if each.has_room(held)), None)
    if taken is None:
        raise Refusal(f"There is no room at {wanted.title} or above.")
    return _changed(character, 1, Suffered(taken.name, None if taken is wanted else wanted.name))


@move(by="player")
def heal(character: VersCharacter, condition: ConditionName) -> VersCharacter:
    if not character.play.conditions.get(condition):
        raise Refusal(f"{character.title} is not {condition.title()}.")
    return _changed(character, -1, Healed(condition))


def _changed(character: VersCharacter, more: int, event: Suffered | Healed) -> VersCharacter:
    after = character.with_condition(event.condition, more).fitted_to_sheet()
    old, new = character.pool("energy"), after.pool("energy")
    if new.in_use and new.size != old.size:
        event = replace(event, energy=Resizing(old.size, new.size, new.available))
    return after.logged(event)
