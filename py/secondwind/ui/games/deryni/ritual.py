"""The dialog in which casters share a ritual's cost."""

from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.files.arguments import arguments_for
from secondwind.fudge.fatigue.forecast import where_cost_lands
from secondwind.fudge.fatigue.spending import Split, with_queue_charged
from secondwind.games.deryni import ritual
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.markup import move
from secondwind.ui.view import draws


@draws("games/deryni/dialogs/ritual")
class Ritual(FudgeDialog[DeryniCharacter]):
    USUAL_COST = 8

    def prepare(self) -> None:
        self.able = [each for each in self.table.characters if each.power_pool and not each.helpless]
        usual = [each.id for each in self.able if each.id in self.table.selected]
        self.casters = self.typed.get("casters", []) if self.typed else usual
        # By caster: the points, where they land, and the caster once they are paid.
        self.shares: dict[str, tuple[int, Split, DeryniCharacter]] = {}
        self.problem, self.on_enter = "", move("ritual", who=self.casters)
        try:
            self._forecast(self.typed or {"cost": self.USUAL_COST})
        except Refusal as refusal:
            self.problem = str(refusal) if self.casters else "Tick those who cast it."

    def _forecast(self, values: dict[str, object]) -> None:
        table = replace(self.table, selected=frozenset(self.casters))
        after, given = self.after("ritual", values, table), arguments_for(ritual.ritual, values)
        owed = ritual.shares_of(table.actors, given["cost"], given.get("shares") or {})
        for old, new in zip(table.actors, after.actors, strict=True):
            points = owed[old.id]
            self.shares[old.id] = points, where_cost_lands(old, points, "magic"), with_queue_charged(new)
