"""A VERS campaign's content: skills, weapons, armour and prices.

A stored rule set leaves out a list that is as it is here, so a released list must never be changed.
"""

from collections.abc import Mapping
from typing import Annotated

from secondwind.core.record import Count, Limit, Name, Record
from secondwind.core.rule_set import Entry
from secondwind.games.vers.build import Attribute, AttributeName, AttributeOrNone


class ListedSkill(Entry):
    attribute: AttributeOrNone = ""


class Weapon(Entry):
    """`skill` is a skill's id."""

    skill: Name = ""
    damage: Attribute = 0
    no_muscle: bool = False


class Armour(Entry):
    """A shield is one that adds to the `defence`."""

    stops: Count = 0
    defence: Count = 0


class Former(Record):
    """Deleted entries. No list offers them, but whoever has one keeps its numbers."""

    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()


class Prices(Record):
    """In Character Points, for each rank that the trait comes to."""

    skill: Count = 1
    attribute: Count = 3
    double_from: Annotated[int, Limit(1, 99)] = 5

    def of(self, kind: str, rank: int) -> int:
        each = self.attribute if kind == "attribute" else self.skill
        return each * max(1, rank) * (2 if rank >= self.double_from else 1)


PRICE_LABELS = {
    "skill": "A skill, times its new rank",
    "attribute": "An attribute, times its new rank",
    "double_from": "Both double from rank",
}
_SKILL_NAMES: Mapping[AttributeName, str] = {
    "strength": "Grappling",
    "agility": "Close Combat, Contortion, Parry, Pilot, Ranged Combat",
    "stamina": "Athletics",
    "logic": "Engineering, Expertise, Linguistics, Profession, Security, Tactics",
    "intuition": "Art, First Aid, Hacking, Insight, Investigation, Perception, Stealth, Survival, "
    "Teamwork, Trading",
    "resolve": "Meditation",
    "presence": "Animal Handling, Intimidation, Leadership, Performance",
    "charisma": "Deception, Influence",
}
SKILLS = tuple(
    ListedSkill(name, origin="rulebook", attribute=attribute)
    for attribute, names in _SKILL_NAMES.items()
    for name in names.split(", ")
)
WEAPONS = (
    Weapon("Dagger", origin="rulebook", skill="close-combat", damage=1),
    Weapon("Short sword", origin="rulebook", skill="close-combat", damage=2),
    Weapon("Long sword", origin="rulebook", skill="close-combat", damage=3),
    Weapon("Great sword", origin="rulebook", skill="close-combat", damage=4),
    Weapon("Bow", origin="rulebook", skill="ranged-combat", damage=3),
    Weapon("Club", origin="starter", skill="close-combat", damage=1),
    Weapon("Staff", origin="starter", skill="close-combat", damage=1),
    Weapon("Spear", origin="starter", skill="close-combat", damage=2),
    Weapon("Axe", origin="starter", skill="close-combat", damage=3),
    Weapon("Crossbow", origin="starter", skill="ranged-combat", damage=5, no_muscle=True),
)
ARMOUR = (
    Armour("Leather", origin="rulebook", stops=1),
    Armour("Mail", origin="rulebook", stops=3),
    Armour("Plate", origin="rulebook", stops=6),
    Armour("Buckler", origin="rulebook", defence=1),
    Armour("Heater shield", origin="rulebook", defence=3),
)
