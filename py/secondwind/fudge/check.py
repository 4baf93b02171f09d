"""A trait about to be rolled, and its exact chances."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from secondwind.core.event import Throw
from secondwind.core.record import Record, Text
from secondwind.core.text.formatting import signed
from secondwind.fudge.dice import Faces, chance_of_at_least, opposed_odds
from secondwind.fudge.ladder import Ladder, Level, describe, word_for
from secondwind.mechanics.modifiers import Term

# What the winner of an opposed roll must meet, unless the GM sets another difficulty.
LEAST_TO_WIN = Level.POOR


class Check(Record):
    """Everything in a roll but the dice. An `arcane` trait's roll is kept from the other players."""

    trait: Text
    level: Level
    modifiers: tuple[Term, ...] = ()
    arcane: bool = False
    # A log keeps the words that were said at the time, as it does the trait's name.
    ladder: Ladder = ()

    @property
    def total(self) -> int:
        return self.level + sum(each.value for each in self.modifiers)

    def word(self, level: int) -> str:
        return word_for(level, self.ladder)

    def result(self, roll: int = 0) -> str:
        """What is read out for those dice."""
        return describe(self.total + roll, self.ladder)

    def plus(self, name: str, value: int) -> "Check":
        """With one more modifier, unless it is 0."""
        return replace(self, modifiers=(*self.modifiers, Term(name, value))) if value else self

    def margin(self, roll: int, against: int) -> int:
        """0 meets a difficulty, and ties with an opponent."""
        return self.total + roll - against

    def meets(self, roll: int, difficulty: int) -> bool:
        return self.margin(roll, difficulty) >= 0

    def chance_to_meet(self, difficulty: int) -> Fraction:
        return chance_of_at_least(difficulty - self.total)

    def margin_over(self, roll: int, theirs: int, difficulty: int | None) -> int | None:
        """In an opposed roll. None if the higher result is short of the difficulty, so that neither wins."""
        margin = self.margin(roll, theirs)
        short = difficulty is not None and max(self.total + roll, theirs) < difficulty
        return None if margin and short else margin

    def margins_against(
        self,
        opponent: int,
        roll: int | None = None,
        their_roll: int | None = None,
        difficulty: int = LEAST_TO_WIN,
        *,
        dice: int,
    ) -> dict[int | None, Fraction]:
        """The chance of each margin, best first, given whichever dice are known."""
        margins = opposed_odds(
            lambda mine, theirs: self.margin_over(mine, opponent + theirs, difficulty), dice, roll, their_roll
        )
        return dict(sorted(margins.items(), key=lambda each: (-(each[0] or 0), each[0] is None)))


def win_tie_lose(margins: Mapping[int | None, Fraction]) -> tuple[Fraction, Fraction, Fraction]:
    """What is left is the chance that neither wins."""
    win = sum((chance for margin, chance in margins.items() if margin and margin > 0), Fraction())
    tie = margins.get(0, Fraction())
    return win, tie, 1 - win - tie - margins.get(None, Fraction())


def terms(check: Check) -> str:
    modifiers = (f"{each.name} {signed(each.value)}" for each in check.modifiers)
    return ", ".join([f"{check.word(check.level)} {check.trait}", *modifiers])


def throw_of(check: Check, roll: int, faces: Faces, whose: str = "") -> Throw:
    printed = tuple(signed(face)[0] if face else "" for face in faces)
    return Throw(check.result(roll), printed or (signed(roll),), not faces, whose)


def roll_in_words(check: Check, roll: int) -> str:
    return f"{terms(check)}, dice {signed(roll)} = {check.result(roll)}"
