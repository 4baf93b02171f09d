"""The GM calls for a trait, and each player rolls it."""

from dataclasses import replace
from typing import Self

from secondwind.core.event import event
from secondwind.core.mechanic import move
from secondwind.core.record import Text
from secondwind.core.table import Table
from secondwind.fudge import rolls
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.content import power_behind
from secondwind.fudge.dice import totals
from secondwind.fudge.ladder import Ladder, Level, word_for
from secondwind.mechanics import requests
from secondwind.mechanics.requests import Answer, Choice, Request


@event("rolls-called")
class RollCalled(Request):
    """A `hidden` difficulty stays here. The roll is logged with none, so nothing of it gives that away."""

    TO_A_GROUP = True

    trait: Text
    name: Text
    difficulty: Level | None = None
    hidden: bool = False
    rolled: rolls.Checked | None = None
    ladder: Ladder = ()

    def sentence(self) -> str:
        if self.difficulty is None:
            return f"Roll {self.name}"
        return f"Roll {self.name} against {word_for(self.difficulty, self.ladder)}{' (hidden)' * self.hidden}"

    def as_its_player_sees(self) -> Self:
        return replace(self, difficulty=None, hidden=False) if self.hidden else self

    def choices(self, character: FudgeCharacter) -> list[Choice]:
        power = power_behind(character.rules, self.trait)
        level = rolls.check(character, self.trait).result()
        return [Choice("", "Roll", f"{level}, costs {power.cost}" if power else level)]

    def totals(self, character: FudgeCharacter) -> list[int]:
        return totals()

    def resolve(self, table: Table[F], character: F, answer: Answer) -> tuple[Table[F], Self]:
        shown = self.as_its_player_sees().difficulty
        after = rolls.roll_check(table, answer.dice, self.trait, shown, answer.roll, luck=answer.luck)
        made = next(each for _, each in after.events_since(table) if isinstance(each, rolls.Checked))
        return after, replace(self, rolled=replace(made, difficulty=self.difficulty))

    def result(self, character: FudgeCharacter) -> rolls.Checked | None:
        return self.rolled and self.rolled.as_it_ended(character.play.log)

    def score(self, character: FudgeCharacter) -> int:
        made = self.result(character)
        return made.check.total + made.roll if made else 0


@move(by="gm")
def call_roll(
    table: Table[F], trait: Text, name: Text, difficulty: Level | None = None, *, shown: bool = False
) -> Table[F]:
    """`name` is what the trait is called. The difficulty is hidden unless it is `shown`."""
    ladder = next((each.rules.words for each in table.actors), ())
    return requests.ask_the_selected(table, RollCalled(trait, name, difficulty, not shown, ladder=ladder))
