"""The GM calls for a roll, and each player makes it."""

from dataclasses import replace
from typing import Self

from secondwind.core.event import ROLL, Event, Throw, event
from secondwind.core.mechanic import move
from secondwind.core.record import Name, Text
from secondwind.core.text.formatting import number, signed
from secondwind.games.vers import dice_rolls
from secondwind.games.vers.build import AttributeOrNone
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.games.vers.check import Check, Modifier, Total, odds
from secondwind.games.vers.dice_rolls import Rolled
from secondwind.games.vers.three_dice import throw_of
from secondwind.mechanics import requests
from secondwind.mechanics.requests import Answer, Choice, Request


@event("vers-rolled-blind", ROLL, public=True)
class RolledBlind(Event):
    """The player's record of a roll whose modifier is hidden: the dice, and no outcome."""

    title: Text
    total: Total
    faces: tuple[int, ...] = ()

    def throws(self) -> list[Throw]:
        return [throw_of(self.total, self.faces)]

    def headline(self) -> str:
        return self.title

    def sentence(self) -> str:
        return f"{self.title}: rolled {self.total}, and the GM knows how it went"

    def public_sentence(self) -> str:
        return self.title


@event("vers-roll-called")
class RollCalled(Request):
    TO_A_GROUP = True

    attribute: AttributeOrNone = ""
    skill: Name = ""
    modifier: Modifier = 0
    hidden: bool = False
    rolled: Rolled | None = None

    @property
    def _title(self) -> str:
        return self.skill or self.attribute.title() or "3d6"

    def _check(self, character: VersCharacter) -> Check:
        return dice_rolls.check(character, self.attribute, self.skill, self.modifier)

    def sentence(self) -> str:
        at = f" at {signed(self.modifier)}{' (hidden)' * self.hidden}" if self.modifier else ""
        return f"Roll {self._title}{at}"

    def as_its_player_sees(self) -> Self:
        return replace(self, modifier=0) if self.hidden else self

    def choices(self, character: VersCharacter) -> list[Choice]:
        return [Choice("", "Roll", "" if self.hidden else f"{number(self._check(character).target)} or less")]

    def totals(self, character: VersCharacter) -> list[int]:
        return sorted(odds())

    def resolve(self, table: VersTable, character: VersCharacter, answer: Answer) -> tuple[VersTable, Self]:
        made = dice_rolls.rolled(self._check(character), answer.dice, answer.roll)
        after = character.logged(RolledBlind(self._title, made.total, made.faces) if self.hidden else made)
        return table.with_characters([after]), replace(self, rolled=made)

    def result(self, character: VersCharacter) -> Rolled | None:
        """As Momentum has left it."""
        if not (rolled := self.rolled):
            return None
        log = reversed(character.play.log)
        return next((each for each in log if isinstance(each, Rolled) and each.improves(rolled)), rolled)

    def score(self, character: VersCharacter) -> int:
        return rolled.degrees if (rolled := self.result(character)) else 0


@move(by="gm")
def call_roll(
    table: VersTable,
    attribute: AttributeOrNone = "",
    skill: Name = "",
    modifier: Modifier = 0,
    *,
    shown: bool = False,
) -> VersTable:
    """The modifier is hidden unless it is `shown`."""
    attribute = attribute or dice_rolls.usual_attribute(table.actors, skill)
    return requests.ask_the_selected(table, RollCalled(attribute, skill, modifier, not shown))
