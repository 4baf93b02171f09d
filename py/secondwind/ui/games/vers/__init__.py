"""The views of VERS."""

from collections.abc import Collection, Mapping
from typing import Any

from secondwind.files import starter
from secondwind.files.arguments import Values
from secondwind.games.vers.character import VersCharacter
from secondwind.mechanics.growth import unseen_gains
from secondwind.ui.games import GAME_VIEWS, GameViews, Mark, Suggestion
from secondwind.ui.games.vers import attacking, best, builder, changing, growth, recovering, rolling, screens
from secondwind.ui.games.vers.tracker import Sheet, Tracker
from secondwind.ui.mechanics.growth import points_mark

# Importing these registers their views.
_MODULES = (attacking, best, builder, changing, growth, recovering, rolling, screens)
_POOL_STEPS = ("character", "abilities", "review")


class VersViews(GameViews):
    STEPS: Mapping[str, str] = {
        "character": "Character",
        "attributes": "Attributes",
        "skills": "Skills",
        "abilities": "Abilities",
        "gear": "Gear",
        "review": "Review",
    }
    CHARACTER_TABS: Mapping[str, str] = {"growth": "Growth"}
    RULE_TABS: Mapping[str, str] = {"content": "Lists"}
    SHORTCUTS: Mapping[str, str] = {
        "E": "End the Turn",
        "B": "Breather",
        "R": "Roll",
        "Y": "Tick those yet to act",
    }
    FOE_LINE = "Bandit x2, Stamina 2, Close Combat 2, spear, leather"
    Tracker = Tracker
    Sheet = Sheet
    improvements_at_the_table = staticmethod(changing.improvements_at_the_table)

    def steps_for(self, character: VersCharacter, step: str) -> Mapping[str, str]:
        few = character.pools_only and step in _POOL_STEPS
        return {id: self.STEPS[id] for id in _POOL_STEPS} if few else self.STEPS

    def idle_tabs(self, character: VersCharacter) -> Collection[str]:
        return self.CHARACTER_TABS if character.pools_only else ()

    def tab_marks(self, character: VersCharacter) -> Mapping[str, Mark]:
        """General points are no news while the build may still be spending them."""
        return points_mark(character) if character.growth.awards else {}

    def growth_for_the_gm(self, character: VersCharacter) -> bool:
        return bool(unseen_gains.unseen(character))

    def suggestions(self, rules: object, typed: Values) -> list[Suggestion]:
        def of(concept: Any) -> Suggestion:
            name = typed.get("name", "").strip() or concept["name"]
            arguments = {"concept": concept["build"], "gear": concept["gear"], "name": name}
            return Suggestion(concept["name"], concept["note"], arguments)

        return list(map(of, starter.content("vers-concepts")))


GAME_VIEWS["vers"] = VersViews("vers")
