"""What the dialogs of every Fudge mechanic share."""

from collections.abc import Callable
from fractions import Fraction
from typing import cast

from secondwind.core.table_view import Companion
from secondwind.fudge.character import F
from secondwind.fudge.check import Check
from secondwind.fudge.content import FudgeRules
from secondwind.fudge.dice import totals
from secondwind.fudge.ladder import LEVELS, Level
from secondwind.ui.markup import Control
from secondwind.ui.view import TableDialog, among


def level_typed(name: str) -> Level | None:
    return Level[name.upper()] if name else None


def chance_against(check: Check, difficulty: Level | None) -> Fraction | None:
    return None if difficulty is None else check.chance_to_meet(difficulty)


class FudgeDialog(TableDialog[F]):
    levels, difficulties = LEVELS, {"": "Not known", **LEVELS}

    @property
    def rules(self) -> FudgeRules:
        return cast("FudgeRules", self.item.rules)


class TargetDialog(FudgeDialog[F]):
    """One character acts on another. A phone knows the others only as its player sees them."""

    def choose_target(self, order: Callable[[Companion], tuple[bool, ...]]) -> None:
        self.character = self.actors[0]
        player = self.app.player_of(self.key)
        others = (
            player.companions
            if player
            else [Companion(each.title, id=each.id, down=each.down) for each in self.table.bystanders]
        )
        self.others = {each.id: each for each in sorted(others, key=order)}
        self.targets = {id: each.name + " (down)" * each.down for id, each in self.others.items()}
        self.target = among(self.targets or [""], self.typed.get("target"))

    def offer_dice(self, tap: Control, dice: int) -> None:
        self.on_enter = tap
        self.totals = [(total, tap.given(roll=total)) for total in totals(dice)]
