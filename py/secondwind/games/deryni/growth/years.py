"""What the years ask of a character. An owed level is a reminder, and never a lock."""

from typing import NamedTuple

from secondwind.games.deryni.growth.grown import Grown
from secondwind.games.deryni.growth.state import SKILLS_TO_A_LEVEL

FIRST_TOLL = 40
TOLL_EVERY = 5


class Owed(NamedTuple):
    levels: int
    # One of those is half paid, with a skill level.
    begun: bool = False


def takes_a_toll(age: int) -> bool:
    return age >= FIRST_TOLL and (age - FIRST_TOLL) % TOLL_EVERY == 0


def next_toll(age: int) -> int:
    return max(FIRST_TOLL, age + TOLL_EVERY - (age - FIRST_TOLL) % TOLL_EVERY)


def unpaid_skill_levels(grown: Grown) -> int:
    """What is owed, counted in skill levels. Below 0 if the age in the build has been changed since."""
    ages = range(grown.build.age + 1, grown.age + 1) if grown.build.age is not None and grown.age else ()
    paid = sum(each.paid_to_age for each in grown.growth.gains)
    return SKILLS_TO_A_LEVEL * sum(map(takes_a_toll, ages)) - paid


def owed(grown: Grown) -> Owed:
    whole, part = divmod(max(0, unpaid_skill_levels(grown)), SKILLS_TO_A_LEVEL)
    return Owed(whole + part, bool(part))
