"""The views of FUDGE Deryni."""

from collections.abc import Mapping

from secondwind.games.deryni.content import HUMAN
from secondwind.ui.fudge.fighting import FudgeViews
from secondwind.ui.games import GAME_VIEWS
from secondwind.ui.games.deryni import ageing, builder, playing, ritual, wound_dialogs
from secondwind.ui.games.deryni.tracker import Sheet, Tracker

# Importing these registers their views.
_MODULES = (ageing, builder, playing, ritual, wound_dialogs)


class DeryniViews(FudgeViews):
    STEPS: Mapping[str, str] = {
        "background": "Background",
        "blood": "Blood",
        "skills": "Skills",
        "gifts": "Gifts and Faults",
        "attributes": "Attributes",
        "review": "Review",
    }
    FIRST_CHOICES: Mapping[str, str] = {"age": "", "blood": HUMAN}
    SHORTCUTS: Mapping[str, str] = {
        **FudgeViews.SHORTCUTS,
        "T": "Pass time or, in a fight, roll a player's test",
        "D": "Roll the NPCs' tests",
    }
    FOE_LINE = "Bandit x3, Sword Fair, leather"
    Tracker = Tracker
    Sheet = Sheet
    suggestions = staticmethod(builder.suggestions)
    tab_marks = staticmethod(ageing.tab_marks)
    growth_for_the_gm = staticmethod(ageing.growth_for_the_gm)


GAME_VIEWS["deryni"] = DeryniViews("deryni")
