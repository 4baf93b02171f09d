"""The dialog in which one character opposes another."""

from secondwind.fudge import contests, rolls
from secondwind.fudge.character import FudgeCharacter
from secondwind.fudge.content import power_behind
from secondwind.ui.fudge.fudge_points import Luck
from secondwind.ui.fudge.views import TargetDialog
from secondwind.ui.markup import move
from secondwind.ui.view import draws


@draws("fudge/contests/dialogs/oppose")
class Oppose(TargetDialog[FudgeCharacter]):
    def prepare(self) -> None:
        self.choose_target(lambda each: (each.down, not each.npc))
        me, self.traits = self.character, dict[str, str]()
        for trait in contests.traits_of(me):
            check, power = rolls.check(me, trait), power_behind(me.rules, trait)
            self.traits[trait] = f"{check.trait}: {check.result()}" + (
                f", costs {power.cost}" if power else ""
            )
        self.luck = Luck(me, self.typed)
        self.offer_dice(move("oppose", target=self.target), me.rules.OPPOSED_DICE)
