"""What another device has done to a character's growth, as the events that would have done it here."""

from collections.abc import Iterator

from secondwind.rules.deryni.growth import events as e
from secondwind.rules.deryni.growth import years
from secondwind.rules.deryni.growth.grown import Grown
from secondwind.rules.events import Event
from secondwind.rules.pins import by_identity


def between(earlier: Grown, later: Grown) -> Iterator[Event]:
    old, new = earlier.growth, later.growth
    if points := new.awarded - old.awarded:
        yield e.Awarded(points)
    yield from (e.BirthdayTakenBack() for _ in old.birthdays[len(new.birthdays) :])
    ages = range(later.age + 1 - len(new.birthdays[len(old.birthdays) :]), later.age + 1) if later.age else ()
    yield from (e.BirthdayKept(age, years.takes_a_toll(age)) for age in ages)
    had, has = by_identity(old.gains), by_identity(new.gains)
    for gain in (each for key, each in had.items() if key not in has):
        yield e.GainTakenBack(gain, earlier.takes_blood(gain.kind, gain.trait), gain.cost)
    for gain in (each for key, each in has.items() if key not in had):
        yield e.Gained(gain, later.takes_blood(gain.kind, gain.trait))
