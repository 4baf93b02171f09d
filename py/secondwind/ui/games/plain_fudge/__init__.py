"""The views of plain Fudge."""

from collections.abc import Mapping

from secondwind.games.plain_fudge.character import PlainCharacter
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
    FOE_LINE = "Guard x3, shield, minor"
    Tracker = Tracker
    Sheet = Sheet

    suggestions = staticmethod(builder.suggestions)
    tab_marks = staticmethod(points_mark)

    def growth_for_the_gm(self, character: PlainCharacter) -> bool:
        return bool(unseen_gains.unseen(character))


GAME_VIEWS["fudge"] = PlainViews("fudge")
