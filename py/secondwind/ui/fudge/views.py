"""What the dialogs of every Fudge mechanic share."""

from fractions import Fraction
from typing import cast

from secondwind.core.text.formatting import signed
from secondwind.fudge.character import F
from secondwind.fudge.check import Check
from secondwind.fudge.content import FudgeRules
from secondwind.fudge.dice import CHECK_DICE, totals
from secondwind.fudge.ladder import Level
from secondwind.ui import targets
from secondwind.ui.markup import Control
from secondwind.ui.view import TableDialog


def level_typed(name: str) -> Level | None:
    return Level[name.upper()] if name else None


def chance_against(check: Check, difficulty: Level | None) -> Fraction | None:
    return None if difficulty is None else check.chance_to_meet(difficulty)


def real_dice(dice: int = CHECK_DICE) -> dict[str, str]:
    return {"": "The app rolls", **{str(total): signed(total) for total in totals(dice)}}


def difficulties(rules: FudgeRules) -> dict[str, str]:
    return {"": "Not known", **rules.levels}


class FudgeDialog(TableDialog[F]):
    @property
    def levels(self) -> dict[str, str]:
        return self.rules.levels

    @property
    def difficulties(self) -> dict[str, str]:
        return difficulties(self.rules)

    @property
    def opposed_dice(self) -> str:
        return {2: "two dice", 4: "four dice"}[self.rules.OPPOSED_DICE]

    @property
    def rules(self) -> FudgeRules:
        return cast("FudgeRules", self.item.rules)


class TargetDialog(FudgeDialog[F], targets.TargetDialog[F]):
    def choose_foe(self) -> None:
        """A friend is never proposed."""
        faced = self.actors[0].opponent
        self.choose_target(lambda each: (each.down, not each.foe, each.id != faced))
        self.sees_a_foe = any(each.foe for each in self.others.values())
        if not self.sees_a_foe and "target" not in self.typed:
            self.target = ""

    def offer_dice(self, tap: Control, dice: int) -> None:
        self.on_enter = tap
        self.totals = [(total, tap.given(roll=total)) for total in totals(dice)]
