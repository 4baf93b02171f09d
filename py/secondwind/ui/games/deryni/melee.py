"""What Deryni adds to a fight at the GM's table: the tests that wounds bring."""

from dataclasses import asdict

from secondwind.fudge.attacks.striking import last_striker
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.fudge.fighting.melee import Melee, Step
from secondwind.ui.games.deryni.wound_summary import DueTest
from secondwind.ui.markup import Control, move, percent


class DeryniMelee(Melee[DeryniCharacter]):
    def tests_due(self, key: str) -> list[Step]:
        """The next player's, under this shortcut, and then all of the NPCs' at once."""
        due = [each for each in self.table.characters if each.play.wounds and each.tests_due]
        steps = []
        if player := next((each for each in due if not each.npc), None):
            test = DueTest(player, player.tests_due[0])
            steps.append(Step(test.title, f"{player.title}, {percent(test.chance)}", test.roll, key))
        if npcs := [each for each in due if each.npc]:
            titles = {DueTest(each, test).title for each in npcs for test in each.tests_due}
            whose = npcs[0].title if len(npcs) == 1 else f"{len(npcs)} NPCs"
            detail = f"{whose}: {titles.pop() if len(titles) == 1 else 'Death and Consciousness'}"
            steps.append(
                Step("Roll the tests", detail, move("roll_tests", who=[each.id for each in npcs]), "D")
            )
        return steps

    def last_attack(self) -> tuple[DeryniCharacter, DeryniCharacter, Control] | None:
        attacker = last_striker(self.fight)
        aim = attacker and attacker.aim
        if not (attacker and aim and aim.target in self.fight.fighters):
            return None
        chosen = {name: value for name, value in asdict(aim).items() if value and name != "unknown"}
        return attacker, self.fight.fighters[aim.target], move("strike", who=[attacker.id], **chosen)
