"""Named bonuses and penalties that count in every roll, and the status that they add up to."""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Annotated, Self, TypeVar

from secondwind.core.character import FIT, OWN_PART, Character, Play
from secondwind.core.event import Event, event
from secondwind.core.facts import Fact
from secondwind.core.ledger import MadeByMove
from secondwind.core.mechanic import move
from secondwind.core.record import Count, Limit, Name, Record, Text
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import signed

MOST_MODIFIERS = 100
Bonus = Annotated[int, Limit(-99, 99)]


class Term(Record):
    """Something that is added to a roll."""

    name: Text
    value: int


class Modifier(MadeByMove):
    name: Name = ""
    value: Bonus = -1
    active: bool = True

    @property
    def title(self) -> str:
        return self.name.strip() or "Modifier"

    @property
    def label(self) -> str:
        return f"{self.title} {signed(self.value)}"

    @classmethod
    def duplicate_keys(cls, entries: Sequence[Self]) -> Sequence[object]:
        return [each.name.strip().casefold() or None for each in entries]

    @property
    def choice(self) -> object:
        return self.title.casefold(), self.value, self.active


class ModifiersPlay(Play):
    modifiers: tuple[Modifier, ...] = field(default=(), metadata=OWN_PART)

    @property
    def counted_modifiers(self) -> list[Modifier]:
        return [each for each in self.modifiers if each.active and each.value]


class WithModifiers(Character, kw_only=True):
    play: ModifiersPlay = field(default_factory=ModifiersPlay)

    @property
    def ailments(self) -> list[Term]:
        """The penalties that anyone can see. Mechanics such as fatigue and wounds add theirs."""
        return []

    @property
    def own_modifiers(self) -> list[Term]:
        return [Term(each.title, each.value) for each in self.play.counted_modifiers]

    @property
    def roll_modifiers(self) -> list[Term]:
        return self.ailments + self.own_modifiers

    @property
    def penalty(self) -> int:
        """On every roll. Above 0 if helpful modifiers outweigh the rest."""
        return sum(each.value for each in self.roll_modifiers)

    @property
    def affected_by(self) -> str:
        return ", ".join(dict.fromkeys(each.name for each in self.roll_modifiers))

    @property
    def status(self) -> str:
        if self.dying:
            return f"Dying, {self.helpless.lower()}" if self.helpless else f"Dying {signed(self.penalty)}"
        terms = self.roll_modifiers
        if self.helpless or not terms:
            return self.helpless or FIT
        if len(terms) == 1 and not self.play.counted_modifiers:
            return f"{self.affected_by} {signed(self.penalty)}"
        return f"{signed(self.penalty)} ({self.affected_by})"

    @property
    def visible_status(self) -> str:
        """No modifier is named, as its name may be a secret."""
        ailments = ", ".join(each.name for each in self.ailments)
        return "Dying" if self.dying else self.helpless or ailments or FIT

    @property
    def fit(self) -> bool:
        return not self.down and all(each.value > 0 for each in self.roll_modifiers)

    def play_facts(self) -> list[Fact]:
        own = (Fact(f"play:{each.title}", signed(each.value)) for each in self.play.counted_modifiers)
        return [*super().play_facts(), *own]


M = TypeVar("M", bound=WithModifiers)


@event("modifier-changed")
class ModifierChanged(Event):
    """It was added if there is no `before`. `penalty` is the total on every roll, if that has changed."""

    before: Modifier | None = None
    after: Modifier | None = None
    penalty: int | None = None

    def sentence(self) -> str:
        verb = "changed" if self.before and self.after else "added" if self.after else "removed"
        values = " to ".join(each.label for each in (self.before, self.after) if each)
        return f"Modifier {verb}: {values}{_new_total(self.penalty)}"


@event("modifier-switched")
class ModifierSwitched(Event):
    modifier: Modifier
    penalty: int | None = None

    def sentence(self) -> str:
        counts = "counts again" if self.modifier.active else "no longer counts"
        return f"{self.modifier.label} {counts}{_new_total(self.penalty)}"


def _new_total(penalty: int | None) -> str:
    return "" if penalty is None else f", now {signed(penalty)} in all" if penalty else ", now no penalty"


def modifier_at(character: WithModifiers, index: int, title: str) -> Modifier:
    """`title` makes sure that it is the one that was meant, should the list have changed meanwhile."""
    held = character.play.modifiers
    if index >= len(held) or held[index].title != title:
        raise Refusal("That modifier is no longer there.")
    return held[index]


@move(by="player")
def add_modifier(character: M, value: Bonus, name: Name = "") -> M:
    if (held := len(character.play.modifiers)) >= MOST_MODIFIERS:
        raise Refusal(f"{character.title} can have {MOST_MODIFIERS} modifiers at most.")
    new = Modifier(name.strip(), value)
    return _replaced(character, held, new, ModifierChanged(after=new))


@move(by="player")
def change_modifier(character: M, index: Count, title: Name, value: Bonus, name: Name = "") -> M:
    old = modifier_at(character, index, title)
    new = replace(old, name=name.strip(), value=value)
    return _replaced(character, index, new, ModifierChanged(old, new))


@move(by="player")
def switch_modifier(character: M, index: Count, title: Name, *, active: bool) -> M:
    new = replace(modifier_at(character, index, title), active=active)
    return _replaced(character, index, new, ModifierSwitched(new))


@move(by="player")
def remove_modifier(character: M, index: Count, title: Name) -> M:
    return _replaced(character, index, None, ModifierChanged(before=modifier_at(character, index, title)))


def _replaced(character: M, index: int, new: Modifier | None, event: ModifierChanged | ModifierSwitched) -> M:
    held = character.play.modifiers
    after = character.with_play(modifiers=(*held[:index], *filter(None, [new]), *held[index + 1 :]))
    return after.logged(replace(event, penalty=None if after.penalty == character.penalty else after.penalty))
