"""Birthdays, and the levels that age is owed. An owed level is a reminder, and never a lock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from secondwind.core.event import GROWTH, Event, event
from secondwind.core.ledger import MadeByMove
from secondwind.core.remark import Remark
from secondwind.core.text.formatting import count
from secondwind.fudge.growth.grown import Grown
from secondwind.fudge.growth.state import SKILLS_TO_A_LEVEL, Gain, Growth, TraitKind
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.skills import DeryniSkills
from secondwind.mechanics.growth.ledger import Day

FIRST_COSTLY_AGE = 40
COSTLY_EVERY = 5
# In Experience Points.
A_BIRTHDAY = 1
# Times the price, for a Deryni-only skill that rises above Power.
ABOVE_POWER = 2


class Birthday(MadeByMove):
    day: Day = 1

    @property
    def id(self) -> str:
        """Used only if no move is known for it. Birthdays are then matched by their order."""
        return "birthday"

    @classmethod
    def duplicate_keys(cls, entries: Sequence[Self]) -> Sequence[object]:
        return range(len(entries))


class DeryniGrowth(Growth):
    birthdays: tuple[Birthday, ...] = ()

    @property
    def from_birthdays(self) -> int:
        return A_BIRTHDAY * len(self.birthdays)

    @property
    def earned(self) -> int:
        return self.awarded + self.from_birthdays


@dataclass(frozen=True, eq=False)
class DeryniGrown(Grown):
    built: DeryniSkills
    growth: DeryniGrowth

    @property
    def age(self) -> int | None:
        built = self.built.traits.build.age
        return None if built is None else built + len(self.growth.birthdays)

    def price_of(self, kind: TraitKind, key: str, to: Level) -> int:
        price = super().price_of(kind, key, to)
        capped = kind == "skill" and self.is_arcane(kind, key)
        return price * ABOVE_POWER if capped and (self.power is None or to > self.power) else price


@event("birthday", GROWTH, public=True)
class BirthdayKept(Event):
    age: int
    owes: bool = False

    def sentence(self) -> str:
        owed = ". Age is owed an Attribute level" * self.owes
        return f"Turns {self.age}, for {count(A_BIRTHDAY, Gain.POINT)}{owed}"

    def public_sentence(self) -> str:
        return f"Turns {self.age}"


@event("birthday-taken-back", GROWTH, public=True)
class BirthdayTakenBack(Event):
    SENTENCE = "The last birthday is taken back"


class Owed(NamedTuple):
    levels: int
    # One of those is half paid, with a skill level.
    begun: bool = False


def costs_a_level(age: int) -> bool:
    return age >= FIRST_COSTLY_AGE and (age - FIRST_COSTLY_AGE) % COSTLY_EVERY == 0


def next_costly_age(age: int) -> int:
    return max(FIRST_COSTLY_AGE, age + COSTLY_EVERY - (age - FIRST_COSTLY_AGE) % COSTLY_EVERY)


def unpaid_skill_levels(grown: DeryniGrown) -> int:
    """What is owed, counted in skill levels. Below 0 if the age in the build has been changed since."""
    built = grown.built.traits.build.age
    ages = range(built + 1, grown.age + 1) if built is not None and grown.age else ()
    paid = sum(each.paid_to_age for each in grown.growth.gains)
    return SKILLS_TO_A_LEVEL * sum(map(costs_a_level, ages)) - paid


def owed(grown: DeryniGrown) -> Owed:
    whole, part = divmod(max(0, unpaid_skill_levels(grown)), SKILLS_TO_A_LEVEL)
    return Owed(whole + part, bool(part))


def reminders(grown: DeryniGrown) -> Iterator[Remark]:
    if (due := owed(grown)).levels:
        half = ", and one skill level of that is paid" * due.begun
        yield Remark("owed", f"Age is owed {count(due.levels, 'Attribute level')}{half}.", "growth")
    if unpaid_skill_levels(grown) < 0:
        yield Remark("overpaid", "More was lowered for age than these birthdays ask.", "growth")


def birthdays_between(earlier: DeryniGrown, later: DeryniGrown) -> Iterator[Event]:
    """Those that another device has kept or taken back."""
    old, new = earlier.growth.birthdays, later.growth.birthdays
    yield from (BirthdayTakenBack() for _ in old[len(new) :])
    ages = range(later.age + 1 - len(new[len(old) :]), later.age + 1) if later.age else ()
    yield from (BirthdayKept(age, costs_a_level(age)) for age in ages)
