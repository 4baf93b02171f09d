"""What a plain Fudge campaign's lists hold."""

from typing import Annotated, Literal, get_args

from secondwind.core.record import Count, Limit, Record
from secondwind.core.rule_set import Entry
from secondwind.fudge import content
from secondwind.fudge.content import Penalty, WoundBand
from secondwind.fudge.ladder import Ladder, Level

Ease = Literal["easy", "average", "hard", "very-hard"]
WeaponKind = Literal["hand", "thrown", "bow", "gun"]
WoundLevel = Literal["scratch", "hurt", "very-hurt", "incapacitated", "near-death"]
# From the lightest.
WOUND_LEVELS: tuple[WoundLevel, ...] = get_args(WoundLevel)
Boxes = Annotated[int, Limit(1, 9)]
Word = Annotated[str, Limit(0, 30)]


class LadderWords(Record):
    """One that is left blank is the usual word."""

    terrible: Word = "Terrible"
    poor: Word = "Poor"
    mediocre: Word = "Mediocre"
    fair: Word = "Fair"
    good: Word = "Good"
    great: Word = "Great"
    superb: Word = "Superb"
    legendary: Word = "Legendary"

    def as_ladder(self) -> Ladder:
        words = tuple(getattr(self, level.name.lower()).strip() or str(level) for level in Level)
        return () if words == tuple(map(str, Level)) else words


class Attribute(Entry):
    strength: bool = False
    damage_capacity: bool = False


class Skill(content.Skill):
    ease: Ease = "average"
    default: Level = Level.POOR
    use: Literal["other", "dodging", "healing"] = "other"

    @property
    def untrained(self) -> Level:
        return self.default


class Weapon(content.Weapon):
    """A gun's damage, or a crossbow's, takes the place of Strength and Scale."""

    kind: WeaponKind = "hand"

    @property
    def parries(self) -> bool:
        return self.kind == "hand"


class WoundRow(WoundBand):
    """Its id is a `WoundLevel`."""

    boxes: Boxes = 1
    penalty: Penalty = 0


class Prices(content.Prices):
    ORIGIN = "rulebook"

    legendary: Count = 16
    power: Count = 12


class Former(content.Former):
    weapons: tuple[Weapon, ...] = ()


# A default is part of the file format: changing one needs a migration.
WOUNDS = (
    WoundRow("Scratch", origin="rulebook", damage=1, boxes=3),
    WoundRow("Hurt", origin="rulebook", damage=3, penalty=-1),
    WoundRow("Very Hurt", origin="rulebook", damage=5, penalty=-2),
    WoundRow("Incapacitated", origin="rulebook", damage=7),
    WoundRow("Near Death", origin="rulebook", damage=9),
)
