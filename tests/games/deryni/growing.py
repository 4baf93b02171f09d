"""Growth in few words."""

from secondwind.core.entry_refs import refs_of
from tests.playing import after, do


def rich(character, points=100):
    return after(character, do.award(points))


def raised(character, *traits, free=False):
    return after(character, *(do.raise_trait(each, free=free) for each in traits))


def taken_back(character, index=-1):
    return after(character, do.take_back_gain(refs_of(character.growth.gains)[index]))


def older(character, years=1):
    return after(character, *[do.birthday()] * years)


def reminded(character):
    return [each.text for each in character.growth_reminders()]
