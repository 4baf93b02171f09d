"""The dialog that adds or changes a modifier."""

from secondwind.core.record import Count, Name
from secondwind.mechanics import modifiers
from secondwind.mechanics.modifiers import Modifier
from secondwind.ui.markup import move
from secondwind.ui.view import TableDialog, draws


@draws("mechanics/modifiers/dialogs/modifier")
class ChangeModifier(TableDialog[modifiers.WithModifiers]):
    def prepare(self, index: Count | None = None, title: Name = "") -> None:
        self.new = index is None
        self.held = Modifier() if index is None else modifiers.modifier_at(self.actors[0], index, title)
        self.on_enter = move("add_modifier" if self.new else "change_modifier")
        self.editing(name=self.held.name, value=self.held.value)
