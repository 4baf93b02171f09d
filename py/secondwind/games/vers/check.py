"""The target of a 3d6 roll, and its exact odds. Low dice are good."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import field
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Annotated

from secondwind.core.record import Limit, Name, Record, Tally
from secondwind.games.vers.build import Attribute, AttributeOrNone
from secondwind.games.vers.conditions import Held, penalties

DICE = 3
FACES = (1, 2, 3, 4, 5, 6)
BASE = 10
LARGEST_MODIFIER = 10
UNTRAINED = -2
EXTRA_ACTION = -3
Total = Annotated[int, Limit(DICE * min(FACES), DICE * max(FACES))]
Modifier = Annotated[int, Limit(-LARGEST_MODIFIER, LARGEST_MODIFIER)]


@cache
def odds() -> Mapping[int, Fraction]:
    """The chance of each total, lowest first."""
    ways = Counter(map(sum, product(FACES, repeat=DICE)))
    return {total: Fraction(ways[total], ways.total()) for total in sorted(ways)}


class Check(Record):
    """It holds ranks and names, so that a logged roll still adds up once the sheet has changed."""

    attribute: AttributeOrNone = ""
    attribute_rank: Attribute = 0
    skill: Name = ""
    skill_rank: Attribute = 0
    # Only those that carry a penalty.
    conditions: Held = field(default_factory=dict)
    # The GM's, for the circumstances. Above 0 it helps.
    modifier: Modifier = 0
    # A skill was called for, in which the character has no ranks.
    untrained: bool = False
    # With Fatigue off: how many actions past what a Turn holds this one is.
    extra_actions: Tally = 0

    @property
    def ranks(self) -> list[tuple[str, int]]:
        named = ((self.attribute.title(), self.attribute_rank), (self.skill, self.skill_rank))
        return [(name, rank) for name, rank in named if name]

    @property
    def title(self) -> str:
        return " + ".join(name for name, _ in self.ranks)

    @property
    def terms(self) -> list[tuple[str, int]]:
        """All that moves the target from its base."""
        untrained = [("untrained", UNTRAINED)] * self.untrained
        modifier = [("modifier", self.modifier)] * bool(self.modifier)
        extra = [("extra action", EXTRA_ACTION * self.extra_actions)] * bool(self.extra_actions)
        return [*self.ranks, *untrained, *penalties(self.conditions), *extra, *modifier]

    @property
    def target(self) -> int:
        """The highest total that succeeds.

        A penalty is a negative number, so adding it to the dice would help. It comes off the target, which
        is the same as adding its size to the dice.
        """
        return BASE + sum(value for _, value in self.terms)

    def degrees(self, total: int) -> int:
        """0 or more is a success."""
        return self.target - total

    def succeeds(self, total: int) -> bool:
        return self.degrees(total) >= 0

    @property
    def chance(self) -> Fraction:
        return sum((chance for total, chance in odds().items() if self.succeeds(total)), Fraction())
