"""The parts of a character or campaign. Each has its own history, and merges by itself."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character
from secondwind.rules.history import Ancestry, changed, merged

Item = TypeVar("Item", bound=Character | Campaign)

TRACKS = "play.tracks"
LOG = "play.log"
FUDGE_POINTS = "play.fudge_points"
# Fields of play that stand alone. The rest explain each other, and travel together as the tracks.
_BESIDE_THE_TRACKS = ("log", "modifiers", "fudge_points", "item_points", "conditions")
_OF_A_TABLE = (
    "table.notes",
    "table.groups",
    "table.foes",
    "table.encounters",
    "table.compared",
    "table.moment",
)
_OF_A_KIT = ("kit.gear", "kit.notes", "kit.blazon", "kit.pinned")
_OF_GROWTH = ("growth.awards", "growth.gains", "growth.birthdays")


def parts_of(item: Character | Campaign) -> Mapping[str, tuple[str, ...]]:
    """Each part's fields. "a.b" is the field b of a."""
    if isinstance(item, Character):
        kinds: Any = type(item.build), type(item.play)
        return _of_a_character(*kinds, grows=hasattr(item, "growth"))
    names = ("rules", "blazon", *(_OF_A_TABLE if item.table else ()))
    return {name: (name,) for name in names}


@cache
def _of_a_character(build: Any, play: Any, *, grows: bool) -> Mapping[str, tuple[str, ...]]:
    built, played = ([each.name for each in fields(kind) if each.name != "unknown"] for kind in (build, play))
    tracks = tuple(f"play.{name}" for name in played if name not in _BESIDE_THE_TRACKS)
    beside = (f"play.{name}" for name in played if name in _BESIDE_THE_TRACKS)
    last = (*_OF_A_KIT, "review.background", "review.sheet", "gm.notes", "gm.gains_seen", "seat")
    return {
        "build.name": ("name", "npc"),
        **{name: (name,) for name in (*(f"build.{name}" for name in built), "rules")},
        **{name: (name,) for name in _OF_GROWTH if grows},
        TRACKS: tracks,
        **{name: (name,) for name in (*beside, *last)},
    }


def section_of(part: str) -> str:
    return part.partition(".")[0]


def value_of(item: Character | Campaign, part: str) -> Any:
    """For a part of several fields, a tuple of them."""
    return attrgetter(*parts_of(item)[part])(item)


def differing(one: Item, other: Item) -> list[str]:
    """Of the parts that both have."""
    touched = {name for name, value in vars(one).items() if value is not vars(other).get(name)}
    touched |= {"build"} if touched & {"name", "npc"} else set()
    theirs = parts_of(other)
    return [
        part
        for part in parts_of(one)
        if section_of(part) in touched and part in theirs and value_of(one, part) != value_of(other, part)
    ]


def ancestry(item: Character | Campaign, part: str) -> Ancestry:
    """Marks on a whole section, such as "kit", hold for each part of it."""
    return merged(item.history.get(section_of(part), {}), item.history.get(part, {}))


def stamped(item: Item, parts: list[str], revision: int) -> Item:
    """With this copy's mark on these parts."""
    marks = {part: changed(ancestry(item, part), item.copy, revision) for part in parts}
    return replace(item, history={**item.history, **marks})


def with_field(item: Item, path: str, value: object) -> Item:
    name, _, inner = path.partition(".")
    changes: Any = {name: replace(getattr(item, name), **{inner: value}) if inner else value}
    return replace(item, **changes)


def taking(item: Item, other: Item, part: str) -> Item:
    for path in parts_of(item)[part]:
        item = with_field(item, path, attrgetter(path)(other))
    return replace(item, edition=other.edition) if part == "rules" else item
