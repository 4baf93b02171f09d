"""The Play tab and the GM's table."""

from secondwind.core.text.formatting import signed
from secondwind.games.plain_fudge.character import PlainCharacter
from secondwind.games.plain_fudge.fights import planning
from secondwind.games.plain_fudge.fights.rounds import initiative_roll
from secondwind.mechanics.turns import Fight
from secondwind.ui.fudge.fighting.melee import Melee
from secondwind.ui.fudge.fighting.playing import Play, Table
from secondwind.ui.markup import Control, move
from secondwind.ui.mechanics.turns import Order
from secondwind.ui.view import draws

draws("games/plain_fudge/play")(Play)


class PlainMelee(Melee[PlainCharacter]):
    def last_attack(self) -> tuple[PlainCharacter, PlainCharacter, Control] | None:
        attacker = max(self.fight.order, key=lambda each: planning.combat_of(each).blow)
        combat = planning.combat_of(attacker)
        if not (combat.blow and (target := self.fight.fighters.get(combat.facing))):
            return None
        joining = planning.usual_joiners(self.table, attacker, target)
        return attacker, target, move("strike", who=[attacker.id], target=target.id, joining=joining)


@draws("games/plain_fudge/campaign/table")
class PlainTable(Table[PlainCharacter]):
    MELEE = PlainMelee


@draws("games/plain_fudge/dialogs/order")
class RolledOrder(Order[PlainCharacter]):
    def initiatives_in_words(self, fight: Fight[PlainCharacter]) -> dict[str, str]:
        rolled = (each for each in fight.order if each.rules.options.combat == "alternating")
        return {each.id: f"rolled {signed(initiative_roll(each))}" for each in rolled}
