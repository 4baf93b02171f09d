"""The dialogs in which a healing is rolled."""

from secondwind.core.refusal import Refusal
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.check import Check
from secondwind.fudge.dice import CHECK_DICE
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.character import PlainCharacter
from secondwind.games.plain_fudge.healing import best_skill
from secondwind.ui.fudge.fudge_points import Luck
from secondwind.ui.fudge.views import TargetDialog
from secondwind.ui.markup import Control, move
from secondwind.ui.view import among, draws


def _check(healer: PlainCharacter) -> Check:
    return rolls.check(healer, f"skill:{best_skill(healer, 'healing')}")


class HealingDialog(TargetDialog[PlainCharacter]):
    """`people` are those to choose among, under the field `person`."""

    def offer(self, healer: PlainCharacter, tap: Control) -> None:
        self.luck = Luck(healer, self.typed)
        self.check = fudge_points.boosted(_check(healer), self.luck.points)
        self.chance = self.check.chance_to_meet(Level.GOOD)
        self.offer_dice(tap, CHECK_DICE)


@draws("games/plain_fudge/dialogs/heal")
class Heal(HealingDialog):
    def prepare(self) -> None:
        patient = self.actors[0]
        able = [each for each in self.table.characters if not each.helpless]
        if not able:
            raise Refusal("Nobody here can heal.")
        able.sort(key=lambda each: (each.is_foe != patient.is_foe, -_check(each).total, each is patient))
        self.label, self.people = (
            "Healer",
            {each.id: f"{each.title}: {_check(each).result()}" for each in able},
        )
        self.person = among(self.people, self.typed.get("person"))
        self.offer(self.table.seated(self.person), move("roll_healing", healer=self.person))


@draws("games/plain_fudge/dialogs/heal-companion")
class HealCompanion(HealingDialog):
    def prepare(self) -> None:
        self.choose_target(lambda each: (not each.down,))
        self.label = "Whom"
        self.people = {id: f"{each.name}: {each.status}" for id, each in self.others.items() if each.wounds}
        if not self.people:
            raise Refusal("None of your companions has a wound.")
        self.person = among(self.people, self.typed.get("person"))
        self.offer(self.character, move("heal_companion", target=self.person))
