"""The views of VERS, as `GameViews` describes them."""

from collections.abc import Mapping

from secondwind.views.games import Suggestion
from secondwind.views.vers import screens
from secondwind.views.vers.tracker import Tracker as Tracker

# Importing these registers their views.
_MODULES = (screens,)

STEPS: Mapping[str, str] = {"character": "Character", "abilities": "Abilities", "review": "Review"}
BENDS = False
FIRST_CHOICES: Mapping[str, str] = {}
TABLE_TABS: Mapping[str, str] = {}
RULE_TABS: Mapping[str, str] = {}
SHORTCUTS: Mapping[str, str] = {"E": "End the Turn", "B": "Breather"}


def suggestions(typed: object) -> list[Suggestion]:
    return []
