"""The Play tab and the GM's table."""

from secondwind.fudge.attacks import striking
from secondwind.games.deryni import item_points
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.fudge.fighting.playing import Play, Table
from secondwind.ui.fudge.rolls.best import LevelsGrid
from secondwind.ui.games.deryni.melee import DeryniMelee
from secondwind.ui.games.deryni.wound_dialogs import treatable
from secondwind.ui.view import draws


@draws("games/deryni/play")
class DeryniPlay(Play[DeryniCharacter]):
    item_price = item_points.AN_ITEM_POINT

    def prepare(self) -> None:
        super().prepare()
        if self.ask == "go":
            character = self.character
            self.attack, self.defence = striking.usual_attack(character), striking.usual_defence(character)

    def asks(self) -> dict[str, object]:
        wounds = self.tracker.wounds
        return {"test": wounds.due, **super().asks(), "down": self.character.down or wounds.second_chance}

    @property
    def treatable(self) -> bool:
        player = self.app.player_of(self.app.navigation.key)
        return bool(player and treatable(self.character, player.companions))


@draws("games/deryni/campaign/table")
class DeryniTable(Table[DeryniCharacter]):
    MELEE = DeryniMelee


@draws("games/deryni/campaign/best")
class WhoIsBest(LevelsGrid):
    legend = "Each level counts fatigue, wounds and modifiers."
