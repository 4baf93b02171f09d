"""What the dialogs of every Fudge mechanic share."""

from fractions import Fraction
from typing import cast

from secondwind.fudge.character import F
from secondwind.fudge.check import Check
from secondwind.fudge.content import FudgeRules
from secondwind.fudge.dice import totals
from secondwind.fudge.ladder import LEVELS, Level
from secondwind.ui import targets
from secondwind.ui.markup import Control
from secondwind.ui.view import TableDialog


def level_typed(name: str) -> Level | None:
    return Level[name.upper()] if name else None


def chance_against(check: Check, difficulty: Level | None) -> Fraction | None:
    return None if difficulty is None else check.chance_to_meet(difficulty)


class FudgeDialog(TableDialog[F]):
    levels, difficulties = LEVELS, {"": "Not known", **LEVELS}

    @property
    def rules(self) -> FudgeRules:
        return cast("FudgeRules", self.item.rules)


class TargetDialog(FudgeDialog[F], targets.TargetDialog[F]):
    def offer_dice(self, tap: Control, dice: int) -> None:
        self.on_enter = tap
        self.totals = [(total, tap.given(roll=total)) for total in totals(dice)]
