"""The smallest game: the clock, turns and Fudge dice, and nothing of Deryni's."""

from dataclasses import field

from secondwind.core.game import Game
from secondwind.core.rule_set import Entry
from secondwind.fudge import rolls
from secondwind.fudge.character import FudgeCharacter
from secondwind.fudge.content import FudgeRules
from secondwind.mechanics import clock, turns


class ToyRules(FudgeRules):
    game = "toy"

    attributes: tuple[Entry, ...] = (Entry("Wits"), Entry("Nerve"))


class ToyCharacter(FudgeCharacter, kw_only=True):
    rules: ToyRules = field(default_factory=ToyRules)


TOY = Game(ToyCharacter, mechanics=(clock, turns, rolls))
