"""Weapons, armour and the wound table.

The starter lists are a rule set's defaults, so a campaign that is older than they are has them too. A default
is part of the file format: changing one needs a migration.
"""

from typing import Literal, get_args

from secondwind.core.record import Count
from secondwind.fudge.content import UNARMED, Armour, Penalty, Weapon, WoundBand
from secondwind.fudge.ladder import Level

WoundLevel = Literal["scratch", "hurt", "very-hurt", "critical", "mortal"]
# From the lightest.
WOUND_LEVELS: tuple[WoundLevel, ...] = get_args(WoundLevel)


class WoundRow(WoundBand):
    """One level of wound, whose id is a `WoundLevel`."""

    death_test: Level | None = None
    points: Count = 0
    penalty: Penalty = 0
    # To mend a level. With 0, it never does.
    days: Count = 0
    # The difficulty of treating it. With None, that takes no roll.
    treatment: Level | None = None


WEAPONS = (
    Weapon("Sword", "", "starter", "An edge and a point, for one hand.", "sword", 1, 2),
    Weapon("Dagger", "", "starter", "Easily hidden, and short.", "dagger", 1, 1),
    Weapon("Axe", "", "starter", "A woodsman's tool, or a raider's.", "axe", 1, 2),
    Weapon("Mace", "", "starter", "An iron head with no edge.", "mace", 0, 2),
    Weapon("Club", "", "starter", "Any stout stick.", "mace", 0, 2),
    Weapon("Quarterstaff", "", "starter", "A traveller's stave, in both hands.", "quarterstaff", 0, 3),
    Weapon("Spear", "", "starter", "Keeps a swordsman at a distance.", "spear", 1, 3),
    Weapon("Lance", "", "starter", "Couched, from the saddle.", "lance", 1, 4),
    Weapon("Bow", "", "starter", "Strikes before anyone can close.", "bow", 1, 5),
    Weapon("Crossbow", "", "starter", "Slow to span, and quickly learned.", "crossbow", 1, 5),
    UNARMED,
    Weapon("Teeth and claws", "", "starter", "What a beast is born with.", "brawling", 1, 0),
)
ARMOUR = (
    Armour("Leather", "", "starter", "A boiled jerkin, or a thick hide.", Level.GOOD, 1),
    Armour("Mail", "", "starter", "A hauberk of iron rings.", Level.GREAT, 2),
    Armour("Plate", "", "starter", "Steel over mail, for the few who can pay.", Level.SUPERB, 2),
)
WOUNDS = (
    WoundRow("Scratch", "", "rulebook", "A nick or a bruise.", 1, None, 0, 0, 1, None),
    WoundRow(
        "Hurt", "", "rulebook", "A cut that bleeds and slows you.", 2, Level.MEDIOCRE, 1, -1, 3, Level.FAIR
    ),
    WoundRow(
        "Very Hurt", "", "rulebook", "A deep wound, or a cracked bone.", 3, Level.GOOD, 2, -2, 7, Level.GOOD
    ),
    WoundRow(
        "Critical", "", "rulebook", "A wound that may well kill.", 4, Level.SUPERB, 3, -3, 14, Level.GREAT
    ),
    WoundRow("Mortal", "", "rulebook", "A wound that kills, unless magic mends it.", 6, None, 4, -3, 0, None),
)
