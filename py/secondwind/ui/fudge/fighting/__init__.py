"""What the screens of Fudge games with fights have in common."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from secondwind.files.records import key_of
from secondwind.fudge.fatigue.long_term import has_open_warning
from secondwind.fudge.fighting import WithEquipment
from secondwind.ui.fudge.fudge_points import improvements_at_the_table
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.games import GameViews, tracker_of
from secondwind.ui.markup import do
from secondwind.ui.view import draws

_FATIGUE_KEYS = {
    "M": "March, or another timed activity",
    "E": "Spend Stamina or Power",
    "R": "Rest or, in a fight, end the round",
    "S": "Sleep",
}


class FudgeViews(GameViews):
    CHARACTER_TABS: Mapping[str, str] = {"growth": "Growth"}
    TABLE_TABS: Mapping[str, str] = {"long-term": "Long-term fatigue"}
    RULE_TABS: Mapping[str, str] = {"content": "Lists"}
    SHORTCUTS: Mapping[str, str] = {
        "C": "Start or end a fight",
        "F": "Start one for everyone at the table",
        "T": "Pass time",
        "B": "An attack by whoever's go it is: the arrows choose the target, and Enter rolls",
        "G": "The same attack again",
        "O": "The next fighter's go",
        "L": "Put away the fallen NPCs",
    }

    improvements_at_the_table = staticmethod(improvements_at_the_table)

    def table_tabs(self, rules: Any) -> Mapping[str, str]:
        return {} if rules.switched_off else self.TABLE_TABS

    def table_tabs_in_use(self, players: Sequence[Any]) -> Collection[str]:
        return ["long-term"] * any(map(has_open_warning, players))

    def shortcuts(self, rules: Any) -> Mapping[str, str]:
        return {**({"R": "End the round"} if rules.switched_off else _FATIGUE_KEYS), **self.SHORTCUTS}


@draws("fudge/fighting/dialogs/arms")
class Arms(FudgeDialog[WithEquipment]):
    def prepare(self) -> None:
        """What the campaign no longer lists can still be put down."""
        self.character = character = self.actors[0]
        equipment, rules = character.equipment, character.rules
        self.weapons = {each.id: each for each in (*rules.weapons, *equipment.carried)}.values()
        self.carried = {each.id for each in equipment.carried}
        armour = (*rules.armour, *filter(None, [equipment.armour]))
        self.armour = {"": "None"} | {
            each.id: f"{each.name}: {tracker_of(character).protection(each)}" for each in armour
        }
        self.worn = equipment.armour.id if equipment.armour else ""
        self.on_enter = do("edit", edit="arm", key=key_of(character), label=f"Armed {character.title}")
        self.editing(weapons=sorted(self.carried), armour=self.worn, **self.other_fields())

    def other_fields(self) -> dict[str, object]:
        return {}
