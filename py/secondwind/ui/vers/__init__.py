"""The views of VERS, as `GameViews` describes them."""

from collections.abc import Mapping

from secondwind.files import starter
from secondwind.files.arguments import Values
from secondwind.ui.games import Mark, Suggestion
from secondwind.ui.vers import best, rolling, screens
from secondwind.ui.vers.paper import Sheet as Sheet
from secondwind.ui.vers.tracker import Tracker as Tracker

# Importing these registers their views.
_MODULES = (best, rolling, screens)

STEPS: Mapping[str, str] = {"character": "Character", "abilities": "Abilities", "review": "Review"}
BENDS = False
FIRST_CHOICES: Mapping[str, str] = {}
CHARACTER_TABS: Mapping[str, str] = {}
TABLE_TABS: Mapping[str, str] = {}
RULE_TABS: Mapping[str, str] = {}
SHORTCUTS: Mapping[str, str] = {
    "E": "End the Turn",
    "B": "Breather",
    "R": "Roll",
    "Y": "Select those yet to act",
}


def suggestions(typed: Values) -> list[Suggestion]:
    named = typed.get("name", "").strip()
    return [
        Suggestion(
            each["name"],
            each["note"],
            {"concept": each["build"], "gear": each["gear"], "name": named or each["name"]},
        )
        for each in starter.content("vers-concepts")
    ]


def tab_marks(character: object) -> Mapping[str, Mark]:
    return {}


def growth_for_the_gm(character: object) -> bool:
    return False
