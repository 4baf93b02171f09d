"""The views of FUDGE Deryni. Templates know this package as `game`."""

from secondwind.rules.deryni.building.skills import UNTRAINED
from secondwind.rules.deryni.catalogue.entries import HUMAN, ROLES, SHELVES
from secondwind.rules.deryni.catalogue.layouts import LAYOUTS, row_of
from secondwind.rules.deryni.play.checks import check, stay_awake_check
from secondwind.rules.deryni.play.forecast import minutes_to_fit
from secondwind.rules.deryni.play.long_term import note_at
from secondwind.rules.deryni.play.modifiers import find as find_modifier
from secondwind.rules.deryni.play.passing_time import NIGHT
from secondwind.rules.deryni.play.state import Condition
from secondwind.rules.fudge.dice import odds
from secondwind.rules.fudge.ladder import Level, describe
from secondwind.views.deryni import building, content, previews, rolling, tracker

__all__ = [
    "HUMAN",
    "LAYOUTS",
    "NIGHT",
    "ROLES",
    "SHELVES",
    "UNTRAINED",
    "Condition",
    "Level",
    "building",
    "check",
    "content",
    "describe",
    "find_modifier",
    "minutes_to_fit",
    "note_at",
    "odds",
    "previews",
    "rolling",
    "row_of",
    "stay_awake_check",
    "tracker",
]

STEPS = {
    "background": "Background",
    "blood": "Blood",
    "skills": "Skills",
    "gifts": "Gifts and Faults",
    "attributes": "Attributes",
    "review": "Review",
}
BENDS = True
# The fields of the build that new.html asks for.
FIRST_CHOICES = ("age", "blood")
TABLE_TABS = {"long-term": "Long-term"}
RULE_TABS = {"content": "Content"}
SHORTCUTS = {
    "M": "March, or another timed activity",
    "E": "Effort or magic",
    "R": "Rest",
    "S": "Sleep",
    "C": "Start or end a combat",
    "T": "Pass time",
}

LEVELS = {str(level): str(level) for level in Level}
KINDS = {"physical": "Effort", "magic": "Magic"}
POOLS = {"stamina": "Stamina", "power": "Power"}
