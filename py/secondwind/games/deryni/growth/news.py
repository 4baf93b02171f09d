"""What another device has done to a character's growth, as the events that would have done it here."""

from collections.abc import Iterator

from secondwind.core.event import Event
from secondwind.core.ledger import entries_in
from secondwind.core.pins import by_identity
from secondwind.games.deryni.growth import events as e
from secondwind.games.deryni.growth import years
from secondwind.games.deryni.growth.grown import Grown


def between(earlier: Grown, later: Grown) -> Iterator[Event]:
    old, new = earlier.growth, later.growth
    given, now_given = entries_in(old.awards), entries_in(new.awards)
    yield from (e.Awarded(-each.points) for key, each in given.items() if now_given.get(key) != each)
    yield from (
        e.Awarded(each.points, reason=each.reason)
        for key, each in now_given.items()
        if given.get(key) != each
    )
    yield from (e.BirthdayTakenBack() for _ in old.birthdays[len(new.birthdays) :])
    ages = range(later.age + 1 - len(new.birthdays[len(old.birthdays) :]), later.age + 1) if later.age else ()
    yield from (e.BirthdayKept(age, years.takes_a_toll(age)) for age in ages)
    had, has = by_identity(old.gains), by_identity(new.gains)
    for gain in (each for key, each in had.items() if key not in has):
        yield e.GainTakenBack(gain, earlier.takes_blood(gain.kind, gain.trait), gain.cost)
    for gain in (each for key, each in has.items() if key not in had):
        yield e.Gained(gain, later.takes_blood(gain.kind, gain.trait))
