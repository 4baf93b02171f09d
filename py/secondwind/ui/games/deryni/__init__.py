"""The views of FUDGE Deryni."""

from collections.abc import Mapping

from secondwind.games.deryni.content import HUMAN
from secondwind.ui.fudge.fudge_points import improvements_at_the_table
from secondwind.ui.games import GAME_VIEWS, GameViews
from secondwind.ui.games.deryni import ageing, builder, builder_dialogs, playing, ritual, wound_dialogs
from secondwind.ui.games.deryni.tracker import Sheet, Tracker

# Importing these registers their views.
_MODULES = (ageing, builder, builder_dialogs, playing, ritual, wound_dialogs)


class DeryniViews(GameViews):
    STEPS: Mapping[str, str] = {
        "background": "Background",
        "blood": "Blood",
        "skills": "Skills",
        "gifts": "Gifts and Faults",
        "attributes": "Attributes",
        "review": "Review",
    }
    FIRST_CHOICES: Mapping[str, str] = {"age": "", "blood": HUMAN}
    CHARACTER_TABS: Mapping[str, str] = {"growth": "Growth"}
    TABLE_TABS: Mapping[str, str] = {"long-term": "Long-term fatigue"}
    RULE_TABS: Mapping[str, str] = {"content": "Lists"}
    SHORTCUTS: Mapping[str, str] = {
        "M": "March, or another timed activity",
        "E": "Spend Stamina or Power",
        "R": "Rest or, in a fight, end the round",
        "S": "Sleep",
        "C": "Start or end a fight",
        "F": "Start one for everyone at the table",
        "T": "Pass time or, in a fight, roll a player's test",
        "B": "An attack by whoever's go it is: the arrows choose the target, and Enter rolls",
        "G": "The same attack again",
        "O": "The next fighter's go",
        "D": "Roll the NPCs' tests",
        "L": "Put away the fallen NPCs",
    }
    FOE_LINE = "Bandit x3, Sword Fair, leather"
    Tracker = Tracker
    Sheet = Sheet
    table_tabs_in_use = staticmethod(playing.table_tabs_in_use)
    improvements_at_the_table = staticmethod(improvements_at_the_table)
    suggestions = staticmethod(builder.suggestions)
    tab_marks = staticmethod(ageing.tab_marks)
    growth_for_the_gm = staticmethod(ageing.growth_for_the_gm)


GAME_VIEWS["deryni"] = DeryniViews("deryni")
