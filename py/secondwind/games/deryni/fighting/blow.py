"""The sum of a blow, from the dice to the wound, and its exact odds."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from secondwind.core.record import Record
from secondwind.fudge.check import Check, Term
from secondwind.fudge.dice import throws
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue.arms import WOUND_LEVELS, Armour, WoundLevel
from secondwind.games.deryni.catalogue.entries import DeryniRules


@dataclass(frozen=True)
class Blow(Record):
    """`bonuses` are added to the degree: Strength, the weapon and whatever the GM says."""

    attack: Check
    defence: Check | None = None
    bonuses: tuple[Term, ...] = ()
    armour: Armour | None = None
    roll: int = 0
    their_roll: int = 0

    @property
    def result(self) -> int:
        return self.attack.total + self.roll

    @property
    def their_result(self) -> int | None:
        return None if self.defence is None else self.defence.total + self.their_roll

    @property
    def lands(self) -> bool:
        return self.result >= Level.POOR and (self.their_result is None or self.result > self.their_result)

    @property
    def degree(self) -> int:
        """A missing defence, or one below Poor, counts as Poor."""
        return self.result - max(Level.POOR, Level.POOR if self.their_result is None else self.their_result)

    @property
    def defence_raised(self) -> bool:
        return self.their_result is not None and self.their_result < Level.POOR

    @property
    def stopped(self) -> int:
        return self.armour.stops if self.armour and self.result <= self.armour.level else 0

    @property
    def damage(self) -> int:
        return self.degree + sum(each.value for each in self.bonuses) - self.stopped

    def wound(self, rules: DeryniRules) -> WoundLevel | None:
        """None for a miss. Whatever lands is a Scratch at least."""
        if not self.lands:
            return None
        damage = self.damage
        return next((each for each in WOUND_LEVELS[::-1] if damage >= rules.wound(each).damage), "scratch")

    def chances(
        self, rules: DeryniRules, roll: int | None = None, their_roll: int | None = None
    ) -> dict[WoundLevel | None, Fraction]:
        """Of a miss and of each wound, given whichever dice are known."""
        found: defaultdict[WoundLevel | None, Fraction] = defaultdict(Fraction)
        for (mine, chance), (theirs, their_chance) in product(
            throws(roll).items(), throws(their_roll).items()
        ):
            found[replace(self, roll=mine, their_roll=theirs).wound(rules)] += chance * their_chance
        return {each: found[each] for each in (None, *WOUND_LEVELS)}
