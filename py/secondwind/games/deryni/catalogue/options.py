"""The switches that settle what the Deryni texts leave open."""

from dataclasses import dataclass
from typing import Literal

from secondwind.core.record import Record
from secondwind.core.rule_set import Choice, option


@dataclass(frozen=True)
class Options(Record):
    defaults: Literal["as-written", "lenient"] = option(
        "Skill defaults",
        "Whether a group loses its default when it is also bought focused, or one of its skills is picked "
        "elsewhere.",
        Choice("as-written", "Can be lost", "rulebook"),
        Choice("lenient", "Never lost", "ruling"),
    )
    stay_awake: Literal["unpenalised", "penalised"] = option(
        "Staying awake",
        "Whether the Exhausted penalty counts against the check to stay awake.",
        Choice("unpenalised", "No penalty", "ruling"),
        Choice("penalised", "Penalty counts", "ruling"),
    )
    rest: Literal["stamina-first", "each-pool"] = option(
        "An hour of rest",
        "Whether it restores one point in all, Stamina first, or one of Stamina and one of Power.",
        Choice("stamina-first", "One point in all", "ruling"),
        Choice("each-pool", "One in each pool", "ruling"),
    )
    significant: Literal["over-half", "half", "three-quarters"] = option(
        "Long-term fatigue",
        "How much of either pool must be marked for a long-term note.",
        Choice("over-half", "Over half", "ruling"),
        Choice("half", "Half or more", "ruling"),
        Choice("three-quarters", "Three quarters or more", "ruling"),
    )
    death_tests: Literal["as-written", "heroic"] = option(
        "Death Tests",
        "As written, most duels without armour leave someone dying. Heroic tests are two levels easier.",
        Choice("as-written", "As written", "rulebook"),
        Choice("heroic", "Heroic", "ruling"),
    )
