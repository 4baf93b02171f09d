"""Acting with a level-4 condition: the Discipline roll, and what the action costs afterwards."""

from dataclasses import replace

from secondwind.core.event import ROLL, Event, event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.refusal import Refusal
from secondwind.games.vers import dice_rolls
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import DICE, Check, Total
from secondwind.games.vers.condition_moves import Suffered, with_change
from secondwind.games.vers.conditions import first_with_room, worst_first


@event("vers-discipline-rolled", ROLL, public=True)
class DisciplineRolled(dice_rolls.Rolled):
    def headline(self) -> str:
        return "May take one Simple Action" if self.degrees >= 0 else "Out of the fight"

    def public_sentence(self) -> str:
        return "Discipline"

    def applied_to(self, character: VersCharacter) -> VersCharacter:
        passed = self.degrees >= 0
        return character.with_play(out=not passed, discipline="passed" * passed).logged(self)


@event("vers-worsened", "strain", public=True)
class Worsened(Suffered):
    INCIDENTAL = True

    def public_sentence(self) -> str:
        return f"Now {self.condition.title()}, from the strain of acting"


@event("vers-back-in", public=True)
class BackIn(Event):
    SENTENCE = "Is back in the fight"


def check(character: VersCharacter) -> Check:
    return replace(
        dice_rolls.check(character, "resolve", ""), skill="Composure", skill_rank=character.grown.composure
    )


@move(by="player", title="Discipline roll")
def roll_discipline(character: VersCharacter, dice: Dice, total: Total | None = None) -> VersCharacter:
    if not character.discipline_due:
        raise Refusal(f"{character.title} has no Discipline roll to make in this Turn.")
    return DisciplineRolled(check(character), total=DICE).thrown(dice, total).applied_to(character)


@move(by="gm")
def back_in(character: VersCharacter) -> VersCharacter:
    if not character.play.out:
        raise Refusal(f"{character.title} is not out.")
    return character.with_play(out=False).logged(BackIn())


def after_acting(character: VersCharacter) -> VersCharacter:
    """The worst Focus or Morale condition worsens by a level. Of two at one level it is Focus."""
    if not character.play.discipline:
        return character
    held, character = character.play.conditions, character.with_play(discipline="used")
    both = (*worst_first(held, "focus"), *worst_first(held, "morale"))
    worst = max(both, key=lambda each: each.level, default=None)
    if not (worst and (worse := first_with_room(held, worst.track, worst.level + 1))):
        return character
    return with_change(character.with_condition(worst.name, -1), 1, Worsened(worse.name))
