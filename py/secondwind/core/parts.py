"""The parts of a character or campaign. Each has its own history, and merges by itself."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import Field, fields, replace
from functools import cache
from hashlib import sha256
from operator import attrgetter
from typing import Any, TypeVar, cast, get_args

from secondwind.core import ledger
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.history import Ancestry, changed, merged
from secondwind.core.ledger import Change, Entries, MadeByMove
from secondwind.core.record import Record
from secondwind.core.table import C

Item = TypeVar("Item", bound=Character | Campaign)

TRACKS = "play.tracks"
LOG = "play.log"
# It has marks of its own, so that a character who only sits while the table's time passes has not changed.
CLOCK = "play.moment"
# So has each named `track`, and each wound. Whatever is in no named track counts as fatigue.
WOUNDS, FATIGUE = f"{TRACKS}/wounds", f"{TRACKS}/fatigue"
# The key for what a total held before its first change.
_OPENING = "opening"
# Past this the oldest marks on entries are forgotten, and a merge may bring a removed entry back.
MOST_ENTRY_MARKS = 2000
MOST_WOUND_MARKS = 50
# Twice what a phone may have waiting, as a move may change two parts.
MOST_UNSENT = 400
# More new entries than this are a pasted list, whose marks would be larger than the record.
_PASTED = 50


def parts_of(item: Character | Campaign) -> Mapping[str, tuple[str, ...]]:
    """Each part's fields. "a.b" is the field b of a.

    Nearly every field is a part of its own, so that the GM's gear and the player's notes both arrive, and
    neither brings old fatigue with it.
    """
    if isinstance(item, Character):
        return _layout(item).parts
    names = ("rules", "blazon", *(_fields(Campaign, "table") if item.table else ()))
    return {name: (name,) for name in names}


class _Layout:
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
        self.tracks: dict[str, tuple[str, ...]] = {}
        for each in play.values():
            if track := each.metadata.get("track"):
                self.tracks[f"{TRACKS}/{track}"] = (*self.tracks.get(f"{TRACKS}/{track}", ()), each.name)
        self.lists_by_move = [
            name
            for name, each in (_fields(kind, *added) | play).items()
            if name not in self.totals.values() and _holds_entries_by_move(each)
        ]
        # The parts whose entries hold the id of the move that made them.
        self.by_move = {*self.totals, *(self.parts.keys() & self.lists_by_move)}


_layouts = cache(_Layout)


def _layout(character: Character) -> _Layout:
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
    return _layout(item).totals if isinstance(item, Character) else {}


def with_move_id(old: C, new: C, move: str) -> C:
    """With the move's id on what it added to the ledgers, so that it counts once however it travels."""
    layout = _layout(new)
    for path in layout.lists_by_move:
        if (after := _getter((path,))(new)) is not (before := _getter((path,))(old)):
            new = with_field(new, path, ledger.made_by(move, before, after))
    for total, path in layout.totals.items():
        if points := _getter((total,))(new) - _getter((total,))(old):
            new = with_field(new, path, (*_getter((path,))(new), Change(points, move=move)))
    return new


def section_of(part: str) -> str:
    """Of a part, or of an entry's name in a history."""
    return part.partition("/")[0].partition(".")[0]


def mark_of(part: str, key: str) -> str:
    """An entry's name in a history. It outlasts the entry and travels in files, so it must tell nothing."""
    return f"{part}/{key if ledger.is_by_move(key) else sha256(ascii(key).encode()).hexdigest()[:12]}"


def value_of(item: Character | Campaign, part: str) -> Any:
    """For a part of several fields, a tuple of them."""
    return _getter(parts_of(item)[part])(item)


@cache
def _getter(paths: tuple[str, ...]) -> Callable[[object], Any]:
    return attrgetter(*paths)


def differing(one: Item, other: Item) -> list[str]:
    """Of the parts that both have."""
    touched = {name for name, value in vars(one).items() if value is not vars(other).get(name)}
    touched |= {"build"} if touched & {"name", "npc"} else set()
    theirs = parts_of(other)
    return [
        part
        for part, paths in parts_of(one).items()
        if part.partition(".")[0] in touched and part in theirs and (get := _getter(paths))(one) != get(other)
    ]


def same_tracks(one: Character, other: Character) -> bool:
    """But for the round and the clock, whether time has passed or the character has come to another table."""
    one = one.in_the_round_of(other)
    get = _getter(tuple(each for each in parts_of(one)[TRACKS] if each != CLOCK))
    return bool(
        get(one) == get(other)
        or (one.play.moment != other.play.moment and get(one.moved_to(other.play.moment)) == get(other))
    )


def tracks_of(character: Character) -> dict[str, tuple[str, ...]]:
    """The fields of each track but fatigue, by the name of its marks."""
    return _layout(character).tracks


def with_tracks_of(character: Character, other: Character, tracks: Iterable[str]) -> Character:
    names = (name for track in tracks for name in tracks_of(other)[track])
    return character.playing(**{name: getattr(other.play, name) for name in names})


def differing_tracks(one: Character, other: Character) -> list[str]:
    apart, versions = tracks_of(one), (one, one.at(other.play.moment))
    found = [
        name for name in apart if all(with_tracks_of(each, other, [name]) is not each for each in versions)
    ]
    return found + [FATIGUE] * (not same_tracks(with_tracks_of(one, other, apart), other))


def wounds_of(character: Character) -> ledger.Copy:
    entries, history = ledger.entries_in(attrgetter("play.wounds")(character)), character.history
    return ledger.Copy(entries, history.get(WOUNDS, {}), lambda key: history.get(mark_of(WOUNDS, key), {}))


def changed_tracks(old: Character, new: Character) -> list[str]:
    """And the wounds that have changed."""
    tracks = differing_tracks(old, new)
    if WOUNDS not in tracks:
        return tracks
    before, after = wounds_of(old).entries, wounds_of(new).entries
    changed = (key for key in before | after if before.get(key) != after.get(key))
    # As in any ledger, a move's entry needs no mark for being added, unless it is coming back.
    marks = (mark_of(WOUNDS, key) for key in changed if key in before or wounds_of(new).marks(key))
    return [*tracks, *marks]


def with_field(item: Item, path: str, value: object) -> Item:
    name, _, inner = path.partition(".")
    return cast("Item", item.but(**{name: getattr(item, name).but(**{inner: value}) if inner else value}))


def taking(item: Item, other: Item, part: str) -> Item:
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
        return with_field(item, part, ledger.holding(value_of(item, part), entries))
    changes = tuple(each for key, each in entries.items() if key != _OPENING)
    total = entries[_OPENING] + sum(each.points for each in changes)
    return with_field(with_field(item, part, total), _totals(item)[part], changes)


def ledger_of(item: Character | Campaign, part: str) -> ledger.Copy:
    return ledger.Copy(
        entries_of(item, part), ancestry(item, part), lambda key: item.history.get(mark_of(part, key), {})
    )


def has_entry_of(character: Character, move: str, part: str) -> bool:
    if part not in _layout(character).by_move or not move:
        return False
    return any(each.move == move for each in _getter(parts_of(character)[part][-1:])(character))


def without_entries_of(character: Character, move: str, parts: Iterable[str]) -> Character:
    """As those of these parts that are ledgers would be, had that move added nothing."""
    for part in parts:
        if is_ledger(character, part):
            entries = entries_of(character, part).items()
            others = {key: each for key, each in entries if getattr(each, "move", None) != move}
            character = with_entries(character, part, others)
    return character


def ancestry(item: Character | Campaign, part: str) -> Ancestry:
    """Marks on a whole section, such as "kit", hold for each part of it."""
    return merged(item.history.get(section_of(part), {}), item.history.get(part, {}))


def stamped(old: Item, new: Item, revision: int) -> Item:
    """`new`, with this copy's mark on the parts and the entries in which it differs from `old`."""
    names = []
    for part in differing(old, new):
        if part == TRACKS:
            assert isinstance(old, Character)
            assert isinstance(new, Character)
            same = same_tracks(old, new)
            names += [CLOCK] * (same or old.play.moment != new.play.moment)
            names += [] if same else [part, *changed_tracks(old, new)]
        else:
            names += [part, *(_changed_entries(old, new, part) if is_ledger(new, part) else ())]
    return marked(new, names, revision) if names else new


def _changed_entries(old: Item, new: Item, part: str) -> list[str]:
    """A move's entry needs no mark for being added, as no other can have its key."""
    before, after = entries_of(old, part), entries_of(new, part)
    added = [key for key in after if key not in before]
    keys = [key for key, each in before.items() if after.get(key) is not each and after.get(key) != each]
    keys += (
        key
        for key in added
        if mark_of(part, key) in new.history or not (ledger.is_by_move(key) or len(added) > _PASTED)
    )
    return [mark_of(part, key) for key in keys]


def with_removals_marked(old: Character, new: Character) -> Character:
    """For one move of several that are saved together, as the save would miss an entry that came and went."""
    counted = (part for part in differing(old, new) if part in _layout(new).by_move)
    gone = (
        mark_of(part, key) for part in counted for key in entries_of(old, part).keys() - entries_of(new, part)
    )
    return marked(new, sorted(gone), 0)


def marked(item: Item, names: Iterable[str], revision: int) -> Item:
    """With this copy's mark on these parts and entries."""
    return _with_marks(item, {name: changed(_marks(item, name), item.copy, revision) for name in names})


def marks_on(item: Character | Campaign, parts: Collection[str]) -> dict[str, Ancestry]:
    """Those on these parts and on their entries."""
    names = [*parts, *[CLOCK] * (TRACKS in parts)]
    names += (name for name in item.history if "/" in name and name.partition("/")[0] in parts)
    return {name: marks for name in names if (marks := _marks(item, name))}


def having_seen(item: Item, other: Item, parts: Collection[str]) -> Item:
    """With the other's marks on these parts, so that what it holds there is not news again."""
    both = {name: merged(_marks(item, name), marks) for name, marks in marks_on(other, parts).items()}
    return _with_marks(item, {name: marks for name, marks in both.items() if marks != _marks(item, name)})


def _marks(item: Character | Campaign, name: str) -> Ancestry:
    return item.history.get(name, {}) if "/" in name else ancestry(item, name)


def _with_marks(item: Item, marks: Mapping[str, Ancestry]) -> Item:
    history = {**item.history, **marks}
    if len(history) > MOST_WOUND_MARKS:
        wounds = [name for name in history if name.startswith(f"{WOUNDS}/")]
        entries = [name for name in history if "/" in name and not name.startswith(TRACKS)]
        for name in (*wounds[:-MOST_WOUND_MARKS], *entries[:-MOST_ENTRY_MARKS]):
            del history[name]
    return cast("Item", item.but(history=history)) if marks else item
