"""Version 2 to version 3, and back for the hashes that version 2 made. Every table here is frozen.

Nothing is given an id: an entry without one is known by what it holds, alike on every device.
"""

from secondwind.files.migrations.version_1 import Claims, Fields, making_way, moving_back

CLAIMED: Claims = {
    "": {"play": ("unsent",), "seat": ("hidden",)},
    "deryni": {
        "play": ("fudge_changes", "item_changes", "power_over", "stamina_over"),
        "play.combat": ("late",),
        "play.modifiers": ("move",),
        "rules": ("former_bloods",),
        "growth.awards": ("move", "reason"),
        "growth.gains": ("move",),
        "growth.birthdays": ("move",),
    },
}
_MOVED = "v2_"


def to_version_3(kind: str, fields: Fields) -> Fields:
    return making_way(fields, CLAIMED, _MOVED) if kind == "character" else fields


def as_it_was(fields: Fields) -> Fields:
    return moving_back(fields, CLAIMED, _MOVED)
