"""What the dialogs of every Fudge mechanic share."""

from typing import cast

from secondwind.fudge.character import F
from secondwind.fudge.content import FudgeRules
from secondwind.fudge.ladder import LEVELS
from secondwind.ui.view import TableDialog


class FudgeDialog(TableDialog[F]):
    levels = LEVELS

    @property
    def rules(self) -> FudgeRules:
        return cast("FudgeRules", self.item.rules)
