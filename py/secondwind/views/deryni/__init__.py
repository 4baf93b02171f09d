"""The views of FUDGE Deryni, as `GameViews` describes them."""

from collections.abc import Mapping

from secondwind.rules.deryni.catalogue.entries import HUMAN
from secondwind.views.deryni import building, content, picking, playing, rolling, time
from secondwind.views.deryni.building import suggestions as suggestions
from secondwind.views.deryni.tracker import Tracker as Tracker

# Importing these registers their views.
_MODULES = (building, content, picking, playing, rolling, time)

STEPS: Mapping[str, str] = {
    "background": "Background",
    "blood": "Blood",
    "skills": "Skills",
    "gifts": "Gifts and Faults",
    "attributes": "Attributes",
    "review": "Review",
}
BENDS = True
FIRST_CHOICES: Mapping[str, str] = {"age": "", "blood": HUMAN}
TABLE_TABS: Mapping[str, str] = {"long-term": "Long-term"}
RULE_TABS: Mapping[str, str] = {"content": "Content"}
SHORTCUTS: Mapping[str, str] = {
    "M": "March, or another timed activity",
    "E": "Effort or magic",
    "R": "Rest",
    "S": "Sleep",
    "C": "Start or end a combat",
    "T": "Pass time",
}
