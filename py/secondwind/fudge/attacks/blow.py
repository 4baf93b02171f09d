"""The sum of a blow, from the dice to the wound, and its exact odds."""

from dataclasses import replace
from fractions import Fraction

from secondwind.core.record import Record
from secondwind.core.text.formatting import number, signed
from secondwind.fudge.check import Check, roll_in_words
from secondwind.fudge.content import Armour, FudgeRules
from secondwind.fudge.dice import Faces, opposed_odds
from secondwind.fudge.ladder import Level
from secondwind.mechanics.modifiers import Term


class Blow(Record):
    """`bonuses` are added to the degree: Strength, the weapon and whatever the GM says."""

    attack: Check
    defence: Check | None = None
    bonuses: tuple[Term, ...] = ()
    armour: Armour | None = None
    roll: int = 0
    their_roll: int = 0
    faces: Faces = ()
    their_faces: Faces = ()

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

    def wound(self, rules: FudgeRules) -> str | None:
        """Its id, or None for a miss. Whatever lands gives the lightest wound at least."""
        if not self.lands:
            return None
        damage, table = self.damage, rules.wound_table
        return next((each for each in table[::-1] if damage >= each.damage), table[0]).id

    def chances(
        self, rules: FudgeRules, roll: int | None = None, their_roll: int | None = None
    ) -> dict[str | None, Fraction]:
        """Of a miss and of each wound, given whichever dice are known."""

        def wound(mine: int, theirs: int) -> str | None:
            return replace(self, roll=mine, their_roll=theirs).wound(rules)

        found = opposed_odds(wound, rules.OPPOSED_DICE, roll, their_roll)
        return {each: found[each] for each in (None, *(row.id for row in rules.wound_table))}


def blow_in_words(blow: Blow) -> str:
    """From the dice to the damage."""
    against = roll_in_words(blow.defence, blow.their_roll) if blow.defence else "no defence"
    rolls = f"{roll_in_words(blow.attack, blow.roll)}; against {against}"
    if not blow.lands:
        return rolls + ". Below Poor, it goes wide" * (blow.result < Level.POOR)
    rolls += ", which counts as Poor" * blow.defence_raised
    terms = [f"Won by {number(blow.degree)}", *(f"{each.name} {signed(each.value)}" for each in blow.bonuses)]
    if blow.armour:
        name = blow.armour.name
        terms.append(f"{name} {signed(-blow.stopped)}" if blow.stopped else f"past the {name}")
    return f"{rolls}. {', '.join(terms)} = damage {number(blow.damage)}"
