"""Version 2 to 3, and back for the ids that version 2 derived from content. Never edit these tables.

List entries are not given ids: one without an id is identified by its content, the same on every device.
"""

from secondwind.core.record import slug
from secondwind.files.migrations.version_1 import (
    Fields,
    NewFields,
    prefix_clashing_fields,
    unprefix_clashing_fields,
)

NEW_FIELDS: NewFields = {
    "": {
        "play": ("unsent",),
        "seat": ("hidden", "side", "requests"),
        "kit": ("defence",),
        "gm": ("true_name",),
    },
    "deryni": {
        "play": ("fudge_changes", "item_changes", "power_over", "stamina_over"),
        "play.log": ("faces", "their_faces", "ladder"),
        "play.log.check": ("ladder",),
        "play.log.blow.attack": ("ladder",),
        "play.log.blow.defence": ("ladder",),
        "play.log.blow": ("faces", "their_faces"),
        "play.combat": ("late",),
        "play.modifiers": ("move",),
        "rules": ("former",),
        "play.wounds": ("move", "first"),
        "growth.awards": ("move", "reason"),
        "growth.gains": ("move",),
        "growth.birthdays": ("move",),
    },
    "vers": {
        "": ("growth",),
        "build": (
            *("size", "advantages", "bought", "weapons", "armour", "reasons"),
            *("concept", "talent", "anchor", "motivations", "flaw", "relationships"),
        ),
        "build.abilities": ("rank", "points", "track"),
        "build.skills": ("background", "listed"),
        "play.log": ("momentum", "dropped", "lethal"),
        "play": (
            *("lethal", "momentum_spent", "momentum_changes", "effects", "out", "facing", "means"),
            *("attacked", "actions", "extra_actions", "momentum_used", "discipline"),
        ),
        "rules": ("skills", "weapons", "armour", "prices", "former"),
        "rules.options": ("power_level",),
    },
}
_MOVED = "v2_"
_TRACKS = {"deryni": ("fatigue", "power", "wounds"), "vers": ("fatigue", "energy", "source")}


def to_version_3(kind: str, fields: Fields) -> Fields:
    if (
        kind in ("character", "campaign")
        and slug(str(fields.get("game"))) == "vers"
        and not fields.get("rules")
    ):
        # With no rules it would get the starter ones, which now have a Power Level.
        fields = {**fields, "rules": {}}
    if kind == "character":
        return _with_history_per_track(prefix_clashing_fields(fields, NEW_FIELDS, _MOVED))
    # A phone's copy of its last three attacks gives way to the table's feed, which its next update brings.
    return {name: each for name, each in fields.items() if (kind, name) != ("membership", "blows")}


def _with_history_per_track(fields: Fields) -> Fields:
    """Version 2 had one history for all the tracks, so each track inherits the whole of it."""
    history = fields.get("history")
    if not (isinstance(history, dict) and (marks := history.get("play.tracks") or history.get("play"))):
        return fields
    tracks = {f"play.tracks/{name}": marks for name in _TRACKS.get(str(fields.get("game")), ())}
    return {**fields, "history": history | tracks}


def downgrade(fields: Fields) -> Fields:
    if history := fields.get("history"):
        fields = {**fields, "history": {name: marks for name, marks in history.items() if "/" not in name}}
    return unprefix_clashing_fields(fields, NEW_FIELDS, _MOVED)
