"""What a VERS sheet says beyond the character's own fields."""

from secondwind.games.vers.build import COSTS
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import BASE
from secondwind.ui.games.paper import Paper

_ACTIONS = f"A Simple Action costs {COSTS['simple']} and a Complex one {COSTS['complex']}."
_ROLLS = f"3d6 succeeds at or under {BASE} + attribute + skill. Each penalty lowers that number."


class Sheet(Paper[VersCharacter]):
    def __init__(self, character: VersCharacter) -> None:
        super().__init__(character)
        self.reminder = f"{_ACTIONS} {_ROLLS}" if character.build.ranked else _ACTIONS
