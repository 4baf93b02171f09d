"""Version 1 to 2, and back for the ids that version 1 derived from content. Never edit these tables."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from secondwind.core.record import slug

Fields = dict[str, Any]
# The fields that the next version adds, by game ("" for any) and path.
NewFields = Mapping[str, Mapping[str, tuple[str, ...]]]

NEW_FIELDS: NewFields = {
    "": {
        "": ("blazon", "edition", "$summary"),
        "kit": ("blazon", "pinned"),
        "play.log": ("at", "event", "private"),
        "review.background": ("sentences",),
        "review.sheet": ("sentences",),
        "table": ("compared", "encounters", "foes"),
        "gm": ("gains_seen",),
        "seat": ("shown",),
    },
    "deryni": {
        "": ("growth",),
        "build": ("armour", "weapons"),
        "play": (
            "before_note",
            "dead",
            "dropout",
            "item_points",
            "just_felled",
            "knocked_out",
            "reeling",
            "slept",
            "wounds",
        ),
        "play.combat": (
            *("aim", "blow", "charmed", "defences", "facing"),
            *("fudge_spent", "gone", "paired", "place", "round"),
        ),
        "rules": ("armour", "prices", "weapons", "wounds"),
        "rules.options": ("death_tests",),
        "rules.scores": ("skill",),
    },
    "vers": {
        "build": ("agility", "charisma", "composure", "intuition", "logic", "presence", "skills", "strength"),
        "build.abilities": ("attribute", "id", "skill"),
        "play.sustained": ("id",),
    },
}
_MOVED = "v1_"
_ROLL = re.compile(r"(Success|Failure) against |(Wins|Loses) by \d+: |A tie: ")
# An approval stored each fact under its label, and version 2 uses keys. One that ends in " " is a prefix.
_KEYS = {
    "deryni": {
        "Name": ".name",
        "Background: Age": "background.age",
        "Background: Blood": "background.blood",
        "Story: Family and rank": "story.family",
        "Story: Strengths and interests": "story.strengths",
        "Story: Weaknesses": "story.weaknesses",
        "Story: Story": "story.story",
        "Points: Spent": "points.spent",
        "Attributes: ": "attributes:",
        "Skills: ": "skills:",
        "Defaults: ": "defaults:",
        "Gifts: ": "gifts:",
        "Faults: ": "faults:",
        "Points: ": "points:",
    },
    "vers": {
        "Name": ".name",
        "Story: Story": "story.story",
        "Attributes: Stamina": "attributes.stamina",
        "Attributes: Resolve": "attributes.resolve",
        "Pools: Fatigue": "pools.fatigue",
        "Pools: Energy": "pools.energy",
        "Power Source: Source": "source.name",
        "Power Source: Bonus": "source.bonus",
        "Power Source: Replenishes": "source.replenishes",
        "Abilities: ": "abilities:",
    },
}


def to_version_2(kind: str, fields: Fields) -> Fields:
    if kind not in ("character", "campaign", "rules"):
        return fields
    game = slug(str(fields.get("game")))
    fields = prefix_clashing_fields(fields, NEW_FIELDS, _MOVED)
    seat = fields.get("seat")
    # Only the GM's device seats anyone.
    roll = {"topic": "roll"} | ({"private": True} if isinstance(seat, dict) and seat.get("table") else {})
    fields = _change_at(
        fields, "play.log", lambda line: line | roll if _ROLL.match(str(line.get("text"))) else line
    )
    return _rename_facts(fields, _KEYS.get(game, {}))


def downgrade(fields: Fields) -> Fields:
    """A stored record as version 1 would hold it, without whatever only version 2 can say."""
    game = fields.get("game", "")
    fields = unprefix_clashing_fields(fields, NEW_FIELDS, _MOVED)
    fields = _change_at(
        fields, "play.log", lambda line: {k: v for k, v in line.items() if (k, v) != ("topic", "roll")}
    )
    labels = {key: label for label, key in _KEYS.get(game, {}).items()}
    return _rename_facts(fields, labels) | {"version": 1}


def prefix_clashing_fields(fields: Fields, new_fields: NewFields, prefix: str) -> Fields:
    """Prefixes a user's own fields whose names the next version takes, so that they are not misread."""

    def change(record: Fields, names: set[str]) -> Fields:
        return {prefix + key if {key, _snake(key)} & names else key: each for key, each in record.items()}

    return _at_each_path(fields, new_fields, change)


def unprefix_clashing_fields(fields: Fields, new_fields: NewFields, prefix: str) -> Fields:
    def change(record: Fields, names: set[str]) -> Fields:
        bare = {key: key.removeprefix(prefix) for key in record if key not in names}
        return {bare[key] if {bare[key], _snake(bare[key])} & names else key: record[key] for key in bare}

    return _at_each_path(fields, new_fields, change)


def _at_each_path(fields: Fields, new_fields: NewFields, change: Callable[..., Fields]) -> Fields:
    game = slug(str(fields.get("game"))) or "none"
    for path, names in (*new_fields[""].items(), *new_fields.get(game, {}).items()):
        fields = _change_at(fields, path, partial(change, names=set(names)))
    return fields


def _rename_facts(fields: Fields, keys: Mapping[str, str]) -> Fields:
    openings = [old for old in keys if old.endswith((" ", ":"))]

    def renamed(key: str) -> str:
        old = key if key in keys else next(filter(key.startswith, openings), None)
        return key if old is None else keys[old] + key[len(old) :]

    for paper in ("background", "sheet"):
        fields = _change_at(
            fields, f"review.{paper}.seen", lambda seen: {renamed(k): v for k, v in seen.items()}
        )
    return fields


def _change_at(value: Any, path: str, change: Callable[[Fields], Fields]) -> Any:
    """Applies `change` at a dotted path, in each entry of any list. Bad data is left to the reader."""
    if isinstance(value, list):
        return [_change_at(each, path, change) for each in value]
    if not isinstance(value, dict):
        return value
    if not path:
        return change(value)
    step, _, rest = path.partition(".")
    return {
        key: _change_at(each, rest, change) if _snake(key) == step else each for key, each in value.items()
    }


def _snake(key: str) -> str:
    """The reader takes "Fudge Points" for fudge_points."""
    return key if key.isidentifier() and key.islower() else slug(key).replace("-", "_")
