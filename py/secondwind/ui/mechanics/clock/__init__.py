"""The dialog in which time passes."""

from secondwind.core.table import C
from secondwind.core.text.formatting import day_hour_minute
from secondwind.ui.view import TableDialog, draws


@draws("mechanics/clock/dialogs/time")
class PassTime(TableDialog[C]):
    def prepare(self) -> None:
        """With nobody ticked, it passes for all."""
        self.waiting = self.actors or self.table.characters
        self.ids = [each.id for each in self.waiting]
        self.day, self.hour, self.minute = day_hour_minute(self.table.moment.clock)
