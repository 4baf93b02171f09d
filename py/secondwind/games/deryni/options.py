"""The switches that settle what the Deryni texts leave open."""

from typing import Literal

from secondwind.core.record import Record
from secondwind.core.rule_set import Choice, option
from secondwind.fudge.fatigue.state import FatigueOptions


class BuildingOptions(Record):
    defaults: Literal["as-written", "lenient"] = option(
        "Skill defaults",
        "Whether a group loses its default when it is also bought focused, or one of its skills is picked "
        "elsewhere.",
        Choice("as-written", "Can be lost", "rulebook"),
        Choice("lenient", "Never lost", "ruling"),
    )


class Options(FatigueOptions, BuildingOptions):
    death_tests: Literal["as-written", "heroic"] = option(
        "Death Tests",
        "As written, most duels without armour leave someone dying. Heroic tests are two levels easier.",
        Choice("as-written", "As written", "rulebook"),
        Choice("heroic", "Heroic", "ruling"),
    )
