"""What growth costs in Experience Points."""

from dataclasses import dataclass, fields

from secondwind.core.record import Count, Record
from secondwind.fudge.ladder import Level


@dataclass(frozen=True)
class Prices(Record):
    """The first six are for a skill's step up to that level. An Attribute's is `attribute` times that."""

    poor: Count = 1
    mediocre: Count = 1
    fair: Count = 1
    good: Count = 2
    great: Count = 4
    superb: Count = 8
    attribute: Count = 3
    gift: Count = 6

    def step_to(self, level: Level) -> int:
        price: int = getattr(self, level.name.lower())
        return price

    def labelled(self) -> list[tuple[str, str, int]]:
        """Each field's name, label and value."""
        others = {"attribute": "An Attribute, times a skill", "gift": "A level of a Gift"}
        names = (each.name for each in fields(self) if each.name != "unknown")
        return [(name, others.get(name, f"A skill to {name.title()}"), getattr(self, name)) for name in names]
