"""How a character or campaign divides into parts, such as "kit.gear", each of which merges by itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import Field, fields, replace
from functools import cache
from hashlib import sha256
from operator import attrgetter
from typing import Any, TypeVar, cast, get_args

from secondwind.core import ledger
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.ledger import Change, Entries, MadeByMove
from secondwind.core.record import Record
from secondwind.core.table import C

Item = TypeVar("Item", bound=Character | Campaign)

# The fields of play that explain each other, such as fatigue and the clock.
TRACKS = "play.tracks"
LOG = "play.log"
# In a total's ledger, the key for what it held before its first change.
_OPENING = "opening"


def parts_of(item: Character | Campaign) -> Mapping[str, tuple[str, ...]]:
    """Each part's fields. "a.b" is the field b of a.

    Nearly every field is a part of its own, so that the GM's gear and the player's notes both arrive, and
    neither brings old fatigue with it.
    """
    if isinstance(item, Character):
        return layout_of(item).parts
    names = ("rules", "blazon", *(_fields(Campaign, "table") if item.table else ()))
    return {name: (name,) for name in names}


class Layout:
    """How one game's characters fall into parts, as their fields declare it."""

    def __init__(self, kind: type[Character]) -> None:
        added = [each.name for each in fields(kind) if each.name not in Character.__dataclass_fields__]
        first = {**_fields(kind, "build"), "rules": None, **_fields(kind, *added)}
        play = _fields(kind, "play")
        del play["play.unsent"]
        # Each total, and the list of its changes.
        self.totals = {
            name: f"play.{each.metadata['changes']}"
            for name, each in play.items()
            if "changes" in each.metadata
        }
        own = [name for name, each in play.items() if "own_part" in each.metadata]
        self.parts = {
            "build.name": ("name", "npc"),
            **{name: (name,) for name in first},
            TRACKS: tuple(name for name in play if name not in (*own, *self.totals.values())),
            **{name: (name, self.totals[name]) if name in self.totals else (name,) for name in own},
            **{name: (name,) for name in (*_fields(kind, "kit", "review", "gm"), "seat")},
        }
        # By each named track's key in the history: its fields, and the one of them that is a ledger, if any.
        self.tracks: dict[str, list[str]] = {}
        self.track_ledgers: dict[str, str] = {}
        for each in (each for each in play.values() if "track" in each.metadata):
            track = f"{TRACKS}/{each.metadata['track']}"
            self.tracks.setdefault(track, []).append(each.name)
            if _holds_entries_by_move(each):
                self.track_ledgers[track] = each.name
        self.lists_by_move = [
            name
            for name, each in (_fields(kind, *added) | play).items()
            if name not in self.totals.values() and _holds_entries_by_move(each)
        ]
        # The parts whose entries hold the id of the move that made them.
        self.by_move = {*self.totals, *(self.parts.keys() & self.lists_by_move)}


_layouts = cache(Layout)


def layout_of(character: Character) -> Layout:
    kind: Any = type(character)
    return _layouts(kind)


def _fields(kind: type[Record], *sections: str) -> dict[str, Field[Any]]:
    return {
        f"{section}.{each.name}": each
        for section in sections
        for each in fields(kind.field_type(section))
        if each.name != "unknown"
    }


def _holds_entries_by_move(field: Field[Any]) -> bool:
    return any(isinstance(each, type) and issubclass(each, MadeByMove) for each in get_args(field.type))


def _totals(item: Character | Campaign) -> Mapping[str, str]:
    return layout_of(item).totals if isinstance(item, Character) else {}


def with_move_id(old: C, new: C, move: str) -> C:
    """Puts the move's id on the entries that it added, so a file and a letter bring them only once."""
    layout = layout_of(new)
    for path in layout.lists_by_move:
        if (after := _getter((path,))(new)) is not (before := _getter((path,))(old)):
            new = with_field(new, path, ledger.with_move_id(move, before, after))
    for total, path in layout.totals.items():
        if points := _getter((total,))(new) - _getter((total,))(old):
            new = with_field(new, path, (*_getter((path,))(new), Change(points, move=move)))
    return new


def section_of(part: str) -> str:
    """ "kit" for the part "kit.gear", or for the history key of one of its entries."""
    return part.partition("/")[0].partition(".")[0]


def history_key(part: str, key: str) -> str:
    """An entry's key in the history. It is a hash, as it outlasts the entry and travels in files."""
    return f"{part}/{key if ledger.is_by_move(key) else sha256(ascii(key).encode()).hexdigest()[:12]}"


def value_of(item: Character | Campaign, part: str) -> Any:
    """For a part of several fields, a tuple of them."""
    return _getter(parts_of(item)[part])(item)


@cache
def _getter(paths: tuple[str, ...]) -> Callable[[object], Any]:
    return attrgetter(*paths)


def differing(one: Item, other: Item) -> list[str]:
    """The parts that both have, and whose values differ."""
    touched = {name for name, value in vars(one).items() if value is not vars(other).get(name)}
    touched |= {"build"} if touched & {"name", "npc"} else set()
    theirs = parts_of(other)
    return [
        part
        for part, paths in parts_of(one).items()
        if part.partition(".")[0] in touched and part in theirs and (get := _getter(paths))(one) != get(other)
    ]


def with_field(item: Item, path: str, value: object) -> Item:
    name, _, inner = path.partition(".")
    outer = getattr(item, name).copy_with(**{inner: value}) if inner else value
    return cast("Item", item.copy_with(**{name: outer}))


def with_part_of(item: Item, other: Item, part: str) -> Item:
    for path in parts_of(item)[part]:
        item = with_field(item, path, attrgetter(path)(other))
    return replace(item, edition=other.edition) if part == "rules" else item


def is_ledger(item: Character | Campaign, part: str) -> bool:
    """A character's rules are a copy of its campaign's, and are taken whole."""
    if part == "rules":
        return isinstance(item, Campaign)
    one_field = part != LOG and len(parts_of(item)[part]) == 1
    return part in _totals(item) or (one_field and isinstance(value_of(item, part), tuple | Mapping))


def entries_of(item: Character | Campaign, part: str) -> Entries:
    if part not in _totals(item):
        return ledger.entries_in(value_of(item, part))
    total, changes = value_of(item, part)
    return {_OPENING: total - sum(each.points for each in changes), **ledger.entries_in(changes)}


def with_entries(item: Item, part: str, entries: Entries) -> Item:
    if part not in _totals(item):
        return with_field(item, part, ledger.rebuilt(value_of(item, part), entries))
    changes = tuple(each for key, each in entries.items() if key != _OPENING)
    total = entries[_OPENING] + sum(each.points for each in changes)
    return with_field(with_field(item, part, total), _totals(item)[part], changes)


def has_entry_of(character: Character, move: str, part: str) -> bool:
    if part not in layout_of(character).by_move or not move:
        return False
    return any(each.move == move for each in _getter(parts_of(character)[part][-1:])(character))


def without_entries_of(character: Character, move: str, parts: Iterable[str]) -> Character:
    """Without the entries that this move added to any of these parts."""
    for part in parts:
        if is_ledger(character, part):
            entries = entries_of(character, part).items()
            others = {key: each for key, each in entries if getattr(each, "move", None) != move}
            character = with_entries(character, part, others)
    return character
