"""The views of VERS."""

from collections.abc import Mapping

from secondwind.files import starter
from secondwind.files.arguments import Values
from secondwind.ui.games import GAME_VIEWS, GameViews, Suggestion
from secondwind.ui.games.vers import best, rolling, screens
from secondwind.ui.games.vers.paper import Sheet
from secondwind.ui.games.vers.tracker import Tracker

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
        named = typed.get("name", "").strip()
        return [
            Suggestion(
                each["name"],
                each["note"],
                {"concept": each["build"], "gear": each["gear"], "name": named or each["name"]},
            )
            for each in starter.content("vers-concepts")
        ]


GAME_VIEWS["vers"] = VersViews("vers")
