"""A VERS campaign's rules: the options that settle what the rulebook leaves open."""

from dataclasses import field
from typing import Annotated, Literal

from secondwind.core.record import Limit, Record
from secondwind.core.rule_set import Choice, RuleSet, option


class Options(Record):
    pools: Literal["both", "fatigue", "energy"] = option(
        "Pools in use",
        "Fatigue pays for physical actions and Energy for powers. One that is off is not shown.",
        Choice("both", "Both", "rulebook"),
        Choice("fatigue", "Fatigue only", "rulebook"),
        Choice("energy", "Energy only", "rulebook"),
    )
    minimum_pool: Annotated[int, Limit(0, 99)] = option(
        "Smallest pool",
        "A floor under each pool. The rulebook has none, which leaves an average person no points at all.",
    )
    turn_limit: Literal["attribute", "flat"] = option(
        "Turn limit",
        "Whether one Turn's costs are capped by an attribute, or uncapped but dearer past the third point.",
        Choice("attribute", "By attribute", "rulebook"),
        Choice("flat", "Flat 3, then a surcharge", "rulebook"),
    )
    surcharge: Annotated[int, Limit(0, 1)] = option(
        "Surcharge",
        "With the flat limit: what each point of cost past the third takes from the pool on top of itself.",
        Choice(1, "1 more", "ruling"),
        Choice(0, "Nothing", "ruling"),
    )
    energy_limit: Literal["resolve", "stamina"] = option(
        "Energy's Turn limit",
        "With the limit by attribute: which one caps the Energy spent in a Turn.",
        Choice("resolve", "Resolve", "ruling"),
        Choice("stamina", "Stamina", "ruling"),
    )
    release: Literal["gradual", "refund"] = option(
        "Releasing an ability",
        "Whether its reserved points come back Turn by Turn, or all at once.",
        Choice("gradual", "Turn by Turn", "ruling"),
        Choice("refund", "At once", "ruling"),
    )
    rounding: Literal["down", "up"] = option(
        "Half an attribute",
        "How an odd attribute is halved for the recovery at the end of a Turn.",
        Choice("down", "Round down", "ruling"),
        Choice("up", "Round up", "ruling"),
    )


class VersRules(RuleSet):
    game = "vers"

    options: Options = field(default_factory=Options)

    def public_names(self) -> set[str]:
        return {"Simple Action", "Complex Action"}
