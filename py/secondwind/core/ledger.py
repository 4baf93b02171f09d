"""Ledgers: lists and mappings that merge entry by entry, as choosing one copy loses what the other added.

An entry has a key, under which the record's history notes any change to it, or its removal. A merge is the
union of two copies, less what was removed.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import field, fields, replace
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from secondwind.core.entry_refs import by_identity
from secondwind.core.history import Relation, VersionVector, relation
from secondwind.core.record import Id, Limit, Record

Entries = dict[str, Any]
# The key of an entry that is known by its move begins with this.
_BY_MOVE = "#"


class MadeByMove(Record):
    """An entry whose key is the id of the move that made it, so it counts once however it arrives."""

    move: Id = field(default="", kw_only=True)

    @classmethod
    def duplicate_keys(cls, entries: Sequence[Self]) -> Sequence[object]:
        """What each entry is for, such as a fortieth birthday. Entered on two devices, it counts once."""
        return [None] * len(entries)

    @property
    def choice(self) -> object:
        """If two entries with one duplicate key differ in this, the user must choose."""
        return None

    @property
    def progress(self) -> int:
        """Of two entries with one duplicate key, the one with more stays."""
        return 0


M = TypeVar("M", bound=MadeByMove)


class Change(MadeByMove):
    """Points gained, or below 0 spent."""

    points: Annotated[int, Limit(-999, 999)] = 0


def entries_in(value: Any) -> Entries:
    """Of a list, a mapping, or a record of those such as a rule set."""
    if isinstance(value, tuple):
        return {
            key_of_move(each.move) if getattr(each, "move", "") else name + f"/{nth}" * (nth > 1): each
            for (name, nth), each in by_identity(value).items()
        }
    if not isinstance(value, Record):
        return dict(value)
    found = Entries()
    for name, inner in _fields_of(value):
        if isinstance(inner, tuple | Record):
            found |= {f"{name}/{key}": each for key, each in entries_in(inner).items()}
        else:
            found[name] = inner
    return found


def rebuilt(value: Any, entries: Entries) -> Any:
    """A value of the same kind, with just these entries."""
    if not isinstance(value, Record):
        return tuple(entries.values()) if isinstance(value, tuple) else entries
    changes = {}
    for name, inner in _fields_of(value):
        own = {key[len(name) + 1 :]: each for key, each in entries.items() if key.startswith(f"{name}/")}
        changes[name] = rebuilt(inner, own) if isinstance(inner, tuple | Record) else entries[name]
    return replace(value, **changes)


def _fields_of(record: Record) -> Iterator[tuple[str, Any]]:
    return ((each.name, getattr(record, each.name)) for each in fields(record) if each.name != "unknown")


def with_move_id(move: str, before: Sequence[M], after: tuple[M, ...]) -> tuple[M, ...]:
    """With that move's id on the entries that it has added at the end. A second and a third are numbered."""
    added = enumerate(after[len(before) :], 1)
    return (*after[: len(before)], *(each.copy_with(move=move + f"-{n}" * (n > 1)) for n, each in added))


def key_of_move(id: str) -> str:
    return _BY_MOVE + id


def is_by_move(key: str) -> bool:
    return key.startswith(_BY_MOVE)


class Copy(NamedTuple):
    """One device's ledger, with the version of the whole of it and that of each key."""

    entries: Entries
    whole: VersionVector
    version: Callable[[str], VersionVector]


class Clash(NamedTuple):
    """What each side has made of one choice or text."""

    mine: Entries
    theirs: Entries


class Union(NamedTuple):
    """`agreed` needs no choice. `duplicates` are the keys that were dropped as the same thing twice."""

    agreed: Entries
    clashes: list[Clash]
    duplicates: list[str]


def union(mine: Copy, theirs: Copy) -> Union:
    agreed, clashes = Entries(), list[Clash]()
    for key in mine.entries | theirs.entries:
        my, their = ({key: each.entries[key]} if key in each.entries else {} for each in (mine, theirs))
        if my == their or (standing := _relation_of(key, mine, theirs)) == "older":
            agreed |= my
        elif standing == "newer":
            agreed |= their
        elif my and their:
            clashes.append(Clash(my, their))
        elif not (mine.version(key) and theirs.version(key)):
            agreed |= my or their
        elif isinstance((my or their)[key], int):
            # Removing a level or a count sets it to nothing, which is a choice like any other.
            clashes.append(Clash(my, their))
        elif not is_by_move(key):
            # Words that one side has changed outlast their removal by the other. A gain does not.
            agreed |= my or their
    duplicates: list[str] = []
    my_own, their_own = _by_duplicate_key(mine, theirs, agreed), _by_duplicate_key(theirs, mine, agreed)
    clashes += (Clash(my_own[each], their_own[each]) for each in my_own if each in their_own)
    for clash in list(clashes):
        agreed = {key: each for key, each in agreed.items() if key not in clash.mine | clash.theirs}
        if _is_one_choice(clash):
            clashes.remove(clash)
            # Sorted, so that both devices keep the same one.
            kept, other = sorted(clash, key=lambda side: (-_progress(side), repr(side)))
            agreed |= kept
            duplicates += other
    return Union(agreed, clashes, duplicates)


def _relation_of(key: str, mine: Copy, theirs: Copy) -> Relation:
    """A copy that has seen all of the other's changes is right about every entry.

    The exception is a move's entry, which a shared table can bring to a phone with no version.
    """
    whole = relation(mine.whole, theirs.whole)
    by_entry = whole == "diverged" or is_by_move(key)
    return relation(mine.version(key), theirs.version(key)) if by_entry else whole


def _by_duplicate_key(copy: Copy, other: Copy, staying: Entries) -> dict[object, Entries]:
    """The entries that only this copy has."""
    made = {key: each for key, each in copy.entries.items() if isinstance(each, MadeByMove)}
    values, found = list(made.values()), dict[object, Entries]()
    for key, purpose in zip(made, values[0].duplicate_keys(values) if values else (), strict=True):
        if purpose is not None and key in staying and key not in other.entries:
            found.setdefault(purpose, {})[key] = made[key]
    return found


def _progress(entries: Entries) -> int:
    return sum(each.progress for each in entries.values() if isinstance(each, MadeByMove))


def _is_one_choice(clash: Clash) -> bool:
    mine, theirs = ([getattr(each, "choice", each) for each in side.values()] for side in clash)
    return mine == theirs


def in_order(entries: Entries, mine: Entries, theirs: Entries) -> Entries:
    """The same order on both devices: that of the copy which has more of these, and then the rest."""
    first, second = sorted((mine, theirs), key=lambda each: (len(entries.keys() - each), list(each)))
    return {key: entries[key] for key in (*first, *second, *entries) if key in entries}
