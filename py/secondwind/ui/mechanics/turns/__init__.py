"""The dialog that sets the order of a round."""

from typing import NamedTuple

from secondwind.mechanics import turns
from secondwind.mechanics.turns import T, WithTurns, require_combat
from secondwind.ui.markup import Control, move
from secondwind.ui.view import TableDialog, draws


class Place(NamedTuple):
    fighter: WithTurns
    initiative: str
    earlier: Control | None
    later: Control | None


@draws("mechanics/turns/dialogs/order")
class Order(TableDialog[T]):
    def prepare(self) -> None:
        fight = turns.Fight(self.table)
        ids = [each.id for each in fight.order]

        def swap(first: int) -> Control | None:
            if not 0 <= first < len(ids) - 1:
                return None
            order = [*ids[:first], ids[first + 1], ids[first], *ids[first + 2 :]]
            return move("reorder", order=order).keeping_dialog()

        initiatives = self.initiatives(fight)
        self.places = [
            Place(each, initiatives.get(each.id, ""), swap(index - 1), swap(index))
            for index, each in enumerate(fight.order)
        ]
        self.reordered = any(require_combat(each).place for each in fight.order)

    def initiatives(self, fight: turns.Fight[T]) -> dict[str, str]:
        """In words, by id."""
        return {}
