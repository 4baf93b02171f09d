"""What the GM's table shows while a fight is on."""

from dataclasses import asdict

from secondwind.fudge.attacks import state
from secondwind.fudge.attacks.striking import Struck, last_striker
from secondwind.fudge.ladder import describe
from secondwind.games.deryni.character import DeryniCharacter, DeryniTable
from secondwind.mechanics import turns
from secondwind.mechanics.turns import require_combat
from secondwind.ui.games.deryni.tracker import Tracker
from secondwind.ui.markup import Control, move


class Fighter(Tracker):
    """`go` is "up", "gone", "down", or "" for one whose go is still to come."""

    def __init__(self, fighter: DeryniCharacter, fight: turns.Fight[DeryniCharacter]) -> None:
        super().__init__(fighter)
        gone = "gone" if require_combat(fighter).gone else ""
        self.go = "down" if fighter.down else "up" if fighter is fight.up else gone
        self.initiative = describe(fight.initiatives[fighter.id])
        weapon, armour = state.in_hand(fighter), fighter.equipment.armour
        arms = [f"{weapon.name} {fighter.equipment.skill_with(weapon)}", armour.name if armour else ""]
        self.arms = ", ".join(filter(None, arms))


class Melee:
    def __init__(self, table: DeryniTable) -> None:
        self._fight = turns.Fight(table)
        self.round, self.up = self._fight.round, self._fight.up
        self.fighters = [Fighter(each, self._fight) for each in self._fight.order]
        due = [each for each in self.fighters if each.wounds.due]
        self.band = [each.character.id for each in due if each.character.npc]
        self.next_to_test = next((each for each in due if not each.character.npc), None)

    @property
    def again(self) -> tuple[str, Control] | None:
        """Who struck whom last, and the same blow once more."""
        attacker = last_striker(self._fight)
        aim = attacker and attacker.aim
        target = aim and self._fight.fighters.get(aim.target)
        if not (attacker and aim and target) or attacker.helpless:
            return None
        chosen = {name: value for name, value in asdict(aim).items() if value and name != "unknown"}
        return f"{attacker.title} at {target.title}", move("strike", who=[attacker.id], **chosen)

    @property
    def last_blow(self) -> Struck | None:
        attacker = last_striker(self._fight)
        log = reversed(attacker.play.log) if attacker else ()
        return next((each for each in log if isinstance(each, Struck)), None)
