"""The choices that make a Fudge character. Everything else is derived from them."""

from collections.abc import Collection, Mapping
from dataclasses import field
from typing import Annotated, Literal, Self

from secondwind.core.record import Limit, Name, Record, Text, slug
from secondwind.core.refusal import Refusal
from secondwind.fudge.building.purchase import Pick, Purchase
from secondwind.fudge.ladder import Level

TraitList = Literal["gifts", "faults", "powers"]
# Far above real use. They bound the work of drawing a sheet.
_MOST = {"purchases": 100, "picked skills": 1000, "Gifts and Faults": 200}


class TraitPick(Record):
    """A Gift or Fault taken. It keeps its name, so it stays if the catalogue's entry goes."""

    name: Name
    levels: Annotated[int, Limit(1, 99)] = 1
    id: Name = ""


class FudgeBuild(Record):
    """An Attribute that is not in `attributes` is Fair."""

    attributes: Mapping[str, Level] = field(default_factory=dict)
    purchases: tuple[Purchase, ...] = ()
    gifts: tuple[TraitPick, ...] = ()
    faults: tuple[TraitPick, ...] = ()
    # The player's reason for each bent rule.
    reasons: Mapping[str, Text] = field(default_factory=dict)
    # The ids of what is carried and worn.
    weapons: tuple[Name, ...] = ()
    armour: Name = ""

    def __post_init__(self) -> None:
        attributes = {slug(key): level for key, level in self.attributes.items()}
        if len(attributes) < len(self.attributes):
            raise Refusal("An Attribute is given twice.")
        held = self.sizes()
        for what, most in _MOST.items():
            if held[what] > most:
                raise Refusal(f"A character may have {most:,} {what} at most, not {held[what]:,}.")
        self.normalise("attributes", attributes)

    def sizes(self) -> dict[str, int]:
        return {
            "purchases": len(self.purchases),
            "picked skills": sum(len(each.picks) for each in self.purchases),
            "Gifts and Faults": len(self.gifts) + len(self.faults),
        }

    def with_only_skills(self, picks: Collection[Pick]) -> Self:
        """For an NPC, who has no budget. One General point holds them all."""
        general = self.field_type("purchases")("general", picks=tuple(picks))
        return self.copy_with(purchases=(general,) if picks else ())
