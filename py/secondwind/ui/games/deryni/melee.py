"""What the GM's table shows while a fight is on, and the steps that it offers."""

from dataclasses import asdict
from typing import NamedTuple

from secondwind.fudge.attacks import state
from secondwind.fudge.attacks.striking import last_striker
from secondwind.games.deryni.character import DeryniCharacter, DeryniTable
from secondwind.mechanics import turns
from secondwind.ui.games.deryni.tracker import Tracker
from secondwind.ui.games.deryni.wound_summary import DueTest
from secondwind.ui.markup import Control, move, percent, show


class Step(NamedTuple):
    """A button of the GM's, with its shortcut."""

    label: str
    detail: str
    tap: Control | None
    key: str


def tests_due(table: DeryniTable, key: str) -> list[Step]:
    """The next player's, under this shortcut, and then all of the NPCs' at once."""
    due = [each for each in table.characters if each.play.wounds and each.tests_due]
    steps = []
    if player := next((each for each in due if not each.npc), None):
        test = DueTest(player, player.tests_due[0])
        steps.append(Step(test.title, f"{player.title}, {percent(test.chance)}", test.roll, key))
    if npcs := [each for each in due if each.npc]:
        titles = {DueTest(each, test).title for each in npcs for test in each.tests_due}
        whose = npcs[0].title if len(npcs) == 1 else f"{len(npcs)} NPCs"
        detail = f"{whose}: {titles.pop() if len(titles) == 1 else 'Death and Consciousness'}"
        steps.append(Step("Roll the tests", detail, move("roll_tests", who=[each.id for each in npcs]), "D"))
    return steps


class Fighter(Tracker):
    @property
    def arms(self) -> str:
        weapon, equipment = state.in_hand(self.character), self.character.equipment
        armour = [equipment.armour.name] if equipment.armour else []
        return ", ".join([f"{weapon.name} {equipment.skill_with(weapon)}", *armour])


class Melee:
    fighter = Fighter

    def __init__(self, table: DeryniTable) -> None:
        self._table, self.fight = table, turns.Fight(table)
        self.round, self.up = self.fight.round, self.fight.up
        self.following = next(iter(self.fight.waiting[1:]), None)

    def go_of(self, character: DeryniCharacter) -> str:
        if not (combat := character.play.combat):
            return ""
        return "down" if character.down else "up" if character is self.up else "gone" if combat.gone else ""

    @property
    def steps(self) -> list[Step]:
        """The one that the moment asks for comes first."""
        up, standing = self.up, {each.is_foe for each in self.fight.order if not each.down}
        attack = [Step("Attack…", Fighter(up).arms, show("attack", who=[up.id]), "B")] if up else []
        going_on = [*attack, Step("End round", "", move("end_round", number=self.round), "R")]
        end = Step("End the fight…", "", show("end-combat"), "C")
        return [*tests_due(self._table, "T"), *([*going_on, end] if len(standing) == 2 else [end, *going_on])]

    @property
    def next(self) -> Step:
        return Step("Next", "no attack", move("pass_go", who=[self.up.id]) if self.up else None, "O")

    @property
    def again(self) -> Step:
        """The last attack once more."""
        attacker = last_striker(self.fight)
        aim = attacker and attacker.aim
        target = aim and self.fight.fighters.get(aim.target)
        if not (attacker and aim and target) or attacker.helpless or target.down:
            return Step("Again", "the last attack", None, "G")
        chosen = {name: value for name, value in asdict(aim).items() if value and name != "unknown"}
        tap = move("strike", who=[attacker.id], **chosen)
        return Step("Again", f"{attacker.title} at {target.title}", tap, "G")
