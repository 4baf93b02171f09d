"""The views of plain Fudge."""

from collections.abc import Mapping

from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.character import PlainCharacter
from secondwind.games.plain_fudge.rules import PlainRules
from secondwind.mechanics.growth import unseen_gains
from secondwind.ui.fudge.fighting import FudgeViews
from secondwind.ui.games import GAME_VIEWS
from secondwind.ui.games.plain_fudge import attacking, builder, healing, playing
from secondwind.ui.games.plain_fudge.tracker import Sheet, Tracker
from secondwind.ui.mechanics.growth import points_mark

# Importing these registers their views.
_MODULES = (attacking, builder, healing, playing)


class PlainViews(FudgeViews):
    STEPS: Mapping[str, str] = {
        "background": "Background",
        "attributes": "Attributes",
        "skills": "Skills",
        "gifts": "Gifts and Faults",
        "review": "Review",
    }
    Tracker = Tracker
    Sheet = Sheet

    suggestions = staticmethod(builder.suggestions)
    tab_marks = staticmethod(points_mark)

    def foe_line(self, rules: PlainRules) -> str:
        """In the GM's own words."""
        skill = (f"{each.name} {rules.word(Level.GOOD)}" for each in rules.skills[:1])
        return ", ".join(["Thug x3", *skill, "shield", "minor"])

    def growth_for_the_gm(self, character: PlainCharacter) -> bool:
        return bool(unseen_gains.unseen(character))


GAME_VIEWS["fudge"] = PlainViews("fudge")
