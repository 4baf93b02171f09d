"""The dialog that sets the order of a round."""

from secondwind.mechanics import turns
from secondwind.mechanics.turns import T, require_combat
from secondwind.ui.markup import Control, move
from secondwind.ui.view import TableDialog, draws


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

        self.places = [(each, swap(index - 1), swap(index)) for index, each in enumerate(fight.order)]
        self.initiatives = self.initiatives_in_words(fight)
        self.reordered = any(require_combat(each).place for each in fight.order)

    def initiatives_in_words(self, fight: turns.Fight[T]) -> dict[str, str]:
        """By id."""
        return {}
