"""The sum of an attack, from the dice to the condition's level, and its exact odds."""

from fractions import Fraction
from typing import Literal

from secondwind.core.record import Name, Record
from secondwind.core.text.formatting import number, signed
from secondwind.games.vers.build import Track
from secondwind.games.vers.check import BASE, Total, odds
from secondwind.games.vers.conditions import WORST_LEVEL
from secondwind.games.vers.three_dice import ThreeDice
from secondwind.mechanics.modifiers import Term

StuntName = Literal["push", "guard", "spot", "disarm", "help", "again", "trip", "halve", "counter", "expose"]
# In degrees: those that a hit buys the attacker, and those that a miss buys the defender.
HIT_STUNTS: dict[StuntName, int] = {
    "push": 1,
    "guard": 2,
    "spot": 2,
    "disarm": 3,
    "help": 3,
    "again": 3,
    "trip": 4,
    "halve": 4,
}
MISS_STUNTS: dict[StuntName, int] = {"push": 1, "counter": 2, "expose": 2, "disarm": 3, "trip": 4}
STUNT_COSTS = HIT_STUNTS | MISS_STUNTS
_DEGREES_A_POINT = 2
_DAMAGE_A_LEVEL = 3

Terms = tuple[Term, ...]


class Stunt(Record):
    """A disarm or a trip fails if the other's `roll` is at or under what they `needed`."""

    name: StuntName
    ally: Name = ""
    roll: Total | None = None
    needed: int = 0

    @property
    def resisted(self) -> bool:
        return self.roll is not None and self.roll <= self.needed


class Attack(ThreeDice, kw_only=True):
    """It holds names and numbers, so that it still adds up once the sheets have changed."""

    total: Total = BASE
    track: Track = "injury"
    attack: Terms = ()
    defence: Terms = ()
    damage: Terms = ()
    resistance: Terms = ()
    defender_rolls: bool = False
    lethal: bool = False
    stunts: tuple[Stunt, ...] = ()

    @property
    def target(self) -> int:
        lead = total_of(self.attack) - total_of(self.defence)
        return BASE - lead if self.defender_rolls else BASE + lead

    @property
    def hits(self) -> bool:
        return (self.degrees >= 0) != self.defender_rolls

    @property
    def spare(self) -> int:
        """The degrees, of the hit or of the miss, that no stunt has taken."""
        return abs(self.degrees) - sum(STUNT_COSTS[each.name] for each in self.stunts)

    @property
    def resisted(self) -> int:
        whole = total_of(self.resistance)
        return min(whole, whole // 2) if any(each.name == "halve" for each in self.stunts) else whole

    @property
    def damage_dealt(self) -> int:
        return total_of(self.damage) + self.spare // _DEGREES_A_POINT - self.resisted

    @property
    def level(self) -> int:
        """0 for a miss, or a hit that does nothing."""
        return max(0, min(WORST_LEVEL, 1 + self.damage_dealt // _DAMAGE_A_LEVEL)) if self.hits else 0

    @property
    def open_stunts(self) -> list[StuntName]:
        """Only a push can be bought twice."""
        taken = {each.name for each in self.stunts} - {"push"}
        prices = HIT_STUNTS if self.hits else MISS_STUNTS
        return [name for name, cost in prices.items() if cost <= self.spare and name not in taken]

    def outcomes(self) -> list[tuple["Attack", Fraction]]:
        """The attack with each total that the dice can show, and its chance."""
        return [(self.copy_with(total=total), chance) for total, chance in odds().items()]

    def target_in_words(self) -> str:
        sides = [f"attack {sum_in_words(self.attack)}", f"defence {sum_in_words(self.defence)}"]
        own, other = sides[::-1] if self.defender_rolls else sides
        return f"{BASE} + {own} \N{MINUS SIGN} {other}"

    def in_words(self) -> str:
        said = f"{self.dice_in_words()} against {number(self.target)}, which is {self.target_in_words()}"
        for each in self.stunts:
            said += f". Against the {each.name}, {each.roll} where {number(each.needed)} was needed" * bool(
                each.roll
            )
        if not self.hits:
            return said
        damage = (*self.damage, Term(f"{self.spare} degrees", self.spare // _DEGREES_A_POINT))
        halved = f", halved to {self.resisted}" * (self.resisted != total_of(self.resistance))
        sums = f"{sum_in_words(damage)} less {sum_in_words(self.resistance)}{halved}"
        return f"{said}. Damage {sums} = {number(self.damage_dealt)}"


def total_of(terms: Terms) -> int:
    return sum(each.value for each in terms)


def sum_in_words(terms: Terms) -> str:
    parts = ", ".join(f"{each.name} {signed(each.value)}" for each in terms if each.value and each.name)
    return number(total_of(terms)) + f" ({parts})" * bool(parts)
