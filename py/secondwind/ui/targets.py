"""Choosing whom a move is aimed at."""

from collections.abc import Callable

from secondwind.core.table import C
from secondwind.core.table_view import Companion
from secondwind.ui.view import TableDialog, among


class TargetDialog(TableDialog[C]):
    """One character acts on another. A phone knows the others only as its player sees them."""

    def choose_target(self, order: Callable[[Companion], tuple[bool, ...]]) -> None:
        self.character = self.actors[0]
        player = self.app.player_of(self.key)
        others = (
            player.companions
            if player
            else [
                Companion(each.title, id=each.id, foe=each.is_foe, down=each.down)
                for each in self.table.bystanders
            ]
        )
        self.others = {each.id: each for each in sorted(others, key=order)}
        self.targets = {id: each.name + " (down)" * each.down for id, each in self.others.items()}
        self.target = among(self.targets or [""], self.typed.get("target"))
