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
        "rules": ("former",),
        "play.wounds": ("move", "first"),
        "growth.awards": ("move", "reason"),
        "growth.gains": ("move",),
        "growth.birthdays": ("move",),
    },
}
_MOVED = "v2_"
_TRACKS = {"deryni": ("fatigue", "power", "wounds"), "vers": ("fatigue", "energy", "source")}


def to_version_3(kind: str, fields: Fields) -> Fields:
    return _with_marks_on_each_track(making_way(fields, CLAIMED, _MOVED)) if kind == "character" else fields


def _with_marks_on_each_track(fields: Fields) -> Fields:
    """Version 2 marked the tracks as one, so any of its changes may have been to any of them."""
    history = fields.get("history")
    if not (isinstance(history, dict) and (marks := history.get("play.tracks") or history.get("play"))):
        return fields
    tracks = {f"play.tracks/{name}": marks for name in _TRACKS.get(str(fields.get("game")), ())}
    return {**fields, "history": history | tracks}


def as_it_was(fields: Fields) -> Fields:
    if history := fields.get("history"):
        fields = {**fields, "history": {name: marks for name, marks in history.items() if "/" not in name}}
    return moving_back(fields, CLAIMED, _MOVED)
