"""A VERS campaign's rules: the options that settle what the rulebook leaves open, and its content."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, ClassVar, Literal

from secondwind.core.record import Limit, Record
from secondwind.core.rule_set import Choice, find, option
from secondwind.games.vers import content, lists
from secondwind.games.vers.content import Armour, Former, ListedSkill, Prices, Weapon
from secondwind.mechanics.catalogue.lists import CatalogueRules

HIGHEST_POWER_LEVEL = 10


class Options(Record):
    # A new rule set gets its level from the starter rules. One that was saved without this field has none.
    power_level: Annotated[int, Limit(0, HIGHEST_POWER_LEVEL)] | None = option(
        "Power Level",
        "It sets a character's three budgets and Momentum. With none, nothing is budgeted.",
        Choice(None, "None", "ruling"),
        *(Choice(level, str(level), "rulebook") for level in range(HIGHEST_POWER_LEVEL + 1)),
    )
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


class VersRules(CatalogueRules):
    game = "vers"
    LISTS = lists.LISTS
    OTHER_CONTENT: ClassVar = {"prices": "Prices"}
    REQUIRED_IDS: ClassVar = {"skills": ("athletics", "close-combat", "first-aid", "meditation", "parry")}

    options: Options = field(default_factory=Options)
    skills: tuple[ListedSkill, ...] = content.SKILLS
    weapons: tuple[Weapon, ...] = content.WEAPONS
    armour: tuple[Armour, ...] = content.ARMOUR
    prices: Prices = field(default_factory=Prices)
    former: Former = field(default_factory=Former)

    def skill(self, key: str) -> ListedSkill | None:
        found = self.entry("skills", key)
        return found if isinstance(found, ListedSkill) else None

    def weapon(self, key: str) -> Weapon | None:
        return find((*self.weapons, *self.former.weapons), key)

    def armour_called(self, key: str) -> Armour | None:
        return find((*self.armour, *self.former.armour), key)

    def price_rows(self) -> list[tuple[str, str, int, str]]:
        """Each price's name, label, amount and origin."""
        own, usual = vars(self.prices), vars(Prices())
        return [
            (name, label, own[name], "rulebook" if own[name] == usual[name] else "campaign")
            for name, label in content.PRICE_LABELS.items()
        ]

    def facts(self) -> Mapping[str, str]:
        return {**super().facts(), **{f"Price: {label}": str(n) for _, label, n, _ in self.price_rows()}}

    def public_names(self) -> set[str]:
        return {"Simple Action", "Complex Action", "Attack", "Parry", *(each.name for each in self.weapons)}
