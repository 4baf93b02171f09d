"""The views of VERS."""

from collections.abc import Mapping
from typing import Any

from secondwind.files import starter
from secondwind.files.arguments import Values
from secondwind.ui.games import GAME_VIEWS, GameViews, Suggestion
from secondwind.ui.games.vers import best, rolling, screens
from secondwind.ui.games.vers.tracker import Sheet, Tracker

# Importing these registers their views.
_MODULES = (best, rolling, screens)


class VersViews(GameViews):
    STEPS: Mapping[str, str] = {"character": "Character", "abilities": "Abilities", "review": "Review"}
    SHORTCUTS: Mapping[str, str] = {
        "E": "End the Turn",
        "B": "Breather",
        "R": "Roll",
        "Y": "Select those yet to act",
    }
    FOE_LINE = "Ghoul x2, Stamina 3, Agility 1, Claws 2"
    Tracker = Tracker
    Sheet = Sheet

    def suggestions(self, typed: Values) -> list[Suggestion]:
        def of(concept: Any) -> Suggestion:
            name = typed.get("name", "").strip() or concept["name"]
            arguments = {"concept": concept["build"], "gear": concept["gear"], "name": name}
            return Suggestion(concept["name"], concept["note"], arguments)

        return list(map(of, starter.content("vers-concepts")))


GAME_VIEWS["vers"] = VersViews("vers")
