"""The moves that give and heal a condition, on any track."""

from dataclasses import replace

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Count, Record
from secondwind.core.refusal import Refusal
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.conditions import CONDITIONS, ConditionName, first_with_room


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
    lethal: bool = False

    @property
    def injury(self) -> str:
        return self.condition.title()

    def sentence(self) -> str:
        why = f", as {self.instead_of.title()} is full" if self.instead_of else ""
        return f"{self.public_sentence()}{' (lethal)' * self.lethal}{why}{_resizing(self.energy)}"

    def public_sentence(self) -> str:
        return f"Now {self.condition.title()}"


@event("vers-lethal-marked")
class LethalMarked(Event):
    condition: ConditionName
    lethal: Count

    def sentence(self) -> str:
        return f"{self.condition.title()}: {self.lethal or 'none'} lethal"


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
    taken = first_with_room(held, wanted.track, wanted.level)
    if taken is None:
        raise Refusal(f"There is no room at {wanted.title} or above.")
    return with_change(character, 1, Suffered(taken.name, None if taken is wanted else wanted.name))


@move(by="player")
def heal(character: VersCharacter, condition: ConditionName) -> VersCharacter:
    if not character.play.conditions.get(condition):
        raise Refusal(f"{character.title} is not {condition.title()}.")
    return with_change(character, -1, Healed(condition))


@move(by="player")
def mark_lethal(character: VersCharacter, condition: ConditionName, lethal: Count) -> VersCharacter:
    held = character.play.conditions.get(condition, 0) if CONDITIONS[condition].track == "injury" else 0
    if not held or lethal > held:
        raise Refusal(f"{character.title} has {held or 'no'} such Injuries.")
    marked = {name: times for name, times in {**character.play.lethal, condition: lethal}.items() if times}
    return character.with_play(lethal=marked).logged(LethalMarked(condition, lethal))


def with_change(character: VersCharacter, more: int, event: Suffered | Healed) -> VersCharacter:
    after = character.with_condition(
        event.condition, more, lethal=isinstance(event, Suffered) and event.lethal
    ).fitted_to_sheet()
    old, new = character.pool("energy"), after.pool("energy")
    if new.in_use and new.size != old.size:
        event = replace(event, energy=Resizing(old.size, new.size, new.available))
    return after.logged(event)
