"""The Play tab and the GM's table."""

from collections.abc import Sequence
from functools import cached_property

from secondwind.games.deryni import item_points
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.campaign import TablePage
from secondwind.ui.character import CharacterPage
from secondwind.ui.fudge.fudge_points import improvements
from secondwind.ui.fudge.rolls.best import LevelsGrid
from secondwind.ui.games.deryni.melee import Melee
from secondwind.ui.markup import Control
from secondwind.ui.view import draws


@draws("games/deryni/play")
class Play(CharacterPage[DeryniCharacter]):
    item_price = item_points.AN_ITEM_POINT

    @property
    def improvements(self) -> list[tuple[str, int, Control]]:
        table = self.table
        return improvements(table, table.actors, self.app.notice)


@draws("games/deryni/campaign/table")
class Table(TablePage[DeryniCharacter]):
    def prepare(self) -> None:
        super().prepare()
        self.fighting = any(each.play.combat for each in self.table.characters)
        self.joining = [each.id for each in self.actors if not (each.play.combat or each.play.dead)]
        idle = [each.id for each in self.table.characters if not (each.play.combat or each.play.dead)]
        self.all_in = idle if idle != self.joining else []
        self.fallen = [each.id for each in self.table.characters if each.npc and each.down]

    @cached_property
    def melee(self) -> Melee:
        return Melee(self.table)

    @property
    def listed(self) -> Sequence[DeryniCharacter]:
        return [each for each in self.table.characters if not each.play.combat]

    @property
    def improvements(self) -> list[tuple[str, int, Control]]:
        return improvements(self.table, self.table.characters, self.app.notice)


@draws("games/deryni/campaign/best")
class WhoIsBest(LevelsGrid):
    legend = "Each level counts fatigue, wounds and modifiers."
