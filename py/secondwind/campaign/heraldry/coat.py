"""A coat of arms. None can break the rule of tincture: no metal on metal, and no colour on colour."""

from dataclasses import dataclass, replace
from typing import Self

METALS = ("or", "argent")
COLOURS = ("gules", "azure", "vert", "purpure", "sable")
TINCTURES = (*COLOURS, *METALS)

# Each with the number of charges that it has room for.
PLAIN = {"one": 1, "three": 3}
ORDINARIES = {
    "bordure": 1,
    "chief": 1,
    "chevron": 3,
    "fess": 3,
    "bend": 2,
    "pale": 2,
    "cross": 4,
    "saltire": 4,
}
DIVISIONS = {"per pale": 2, "per fess": 3, "per bend": 2, "per chevron": 3, "quarterly": 4}
DESIGNS = PLAIN | ORDINARIES | DIVISIONS

# Each with its plural.
CHARGES = {
    "lion rampant": "lions rampant",
    "eagle displayed": "eagles displayed",
    "stag's head": "stag's heads",
    "wolf's head": "wolf's heads",
    "tower": "towers",
    "crown": "crowns",
    "sword": "swords",
    "key": "keys",
    "chalice": "chalices",
    "anchor": "anchors",
    "fleur-de-lis": "fleurs-de-lis",
    "cinquefoil": "cinquefoils",
    "tree": "trees",
    "flame": "flames",
    "lightning bolt": "lightning bolts",
    "sun": "suns",
    "crescent": "crescents",
    "mullet": "mullets",
    "heart": "hearts",
    "cross paty": "crosses paty",
}


def contrasting(tincture: str) -> tuple[str, ...]:
    return COLOURS if tincture in METALS else METALS


@dataclass(frozen=True)
class Coat:
    """`second` is the tincture of the ordinary, or of a division's other half. Charges lie on the field.

    On a division they are counterchanged: each takes the tincture of the half that it is not on.
    """

    field: str
    design: str
    second: str
    charge: str = ""
    charge_tincture: str = ""

    def __post_init__(self) -> None:
        if not self.charges_have_a_tincture or not self.charge_tincture:
            object.__setattr__(self, "charge_tincture", self.second)
        if self.design in PLAIN:
            object.__setattr__(self, "second", self.charge_tincture)
        if self.field not in TINCTURES or self.design not in DESIGNS or self.charge not in self.may_bear:
            raise ValueError(f"There is no such coat: {self}")
        if not {self.second, self.charge_tincture} <= {*contrasting(self.field)}:
            raise ValueError(f"This breaks the rule of tincture: {self}")

    @property
    def charges_have_a_tincture(self) -> bool:
        return bool(self.charge) and self.design not in DIVISIONS

    @property
    def may_bear(self) -> tuple[str, ...]:
        """A plain field needs a charge, or it would be a blank in black and white."""
        return (*CHARGES,) if self.design in PLAIN else (*CHARGES, "")

    def with_field(self, field: str) -> Self:
        """Going from a colour to a metal or back, what lay on the field takes the tincture that it had."""
        if field in contrasting(self.field):
            return replace(self, field=field, second=self.field, charge_tincture=self.field)
        return replace(self, field=field)

    def with_design(self, design: str) -> Self:
        return replace(self, design=design, charge=self.charge or ("mullet" if design in PLAIN else ""))

    def variations(self) -> dict[str, dict[str, Self]]:
        """By the field that differs and its value, every coat that is one choice away."""
        others = contrasting(self.field)
        seconds = () if self.design in PLAIN else others
        thirds = others if self.charges_have_a_tincture else ()
        return {
            "field": {each: self.with_field(each) for each in TINCTURES},
            "second": {each: replace(self, second=each) for each in seconds},
            "charge_tincture": {each: replace(self, charge_tincture=each) for each in thirds},
            "design": {each: self.with_design(each) for each in DESIGNS},
            "charge": {each: replace(self, charge=each) for each in self.may_bear},
        }
