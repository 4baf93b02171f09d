"""Restoring what one old change removed, into a value that has been edited since.

Swapping in the old version would lose those edits, so lists and texts only grow. A single choice cannot hold
two values, so there the old one returns.
"""

from collections.abc import Iterable, Mapping
from dataclasses import Field, fields, replace
from typing import Any, get_args

from secondwind.core import ledger, parts
from secondwind.core.character import Character
from secondwind.core.parts import Item
from secondwind.core.record import Record, Text
from secondwind.core.text.excerpts import sentences_in, shared_ends
from secondwind.games import GAMES
from secondwind.storage.keep_both import both_texts

# Texts and records of which two cannot be joined: a coat of arms, and what a foe or an encounter is made of.
_CHOICES = ("blazon", "line", "lines", "bands", *GAMES)
_CHOICE = object()


def with_parts_back(before: Item, after: Item, now: Item, names: Iterable[str]) -> Item:
    """`now`, with whatever those parts lost between `before` and `after`."""
    versions = before, after, now
    for part in sorted(set(names) & parts.parts_of(now).keys()):
        path, *others = parts.parts_of(now)[part]
        if others and parts.is_ledger(now, part):
            entries = _entries(*(parts.entries_of(each, part) for each in versions))
            now = parts.with_entries(now, part, entries)
        elif others or part == parts.LOG or (part == "rules" and isinstance(now, Character)):
            # The tracks explain each other, and a log cannot be spliced.
            now = parts.with_part_of(now, before, part)
        else:
            section, _, name = path.rpartition(".")
            kinds = {each.name: _kind(each) for each in fields(getattr(now, section, now))}
            value = _restored(*(parts.value_of(each, part) for each in versions), kind=kinds[name])
            now = parts.with_field(now, path, value)
    return now


def worth_keeping(before: Item, after: Item, names: Iterable[str]) -> list[str]:
    """Those of the parts that hold something which `after` lacks."""
    restored = ((part, with_parts_back(before, after, after, [part])) for part in names)
    return [part for part, back in restored if parts.value_of(back, part) != parts.value_of(after, part)]


def _restored(before: Any, after: Any, now: Any, *, kind: object = None) -> Any:
    if before in (after, now, None, ""):
        return now
    if kind is _CHOICE or not type(before) is type(after) is type(now):
        return before
    if isinstance(now, Record):
        changes = {
            each.name: _restored(*(getattr(one, each.name) for one in (before, after, now)), kind=_kind(each))
            for each in fields(now)
        }
        return replace(now, **changes)
    # A tuple of numbers is one value, such as a row of a chart.
    if isinstance(now, tuple) and all(isinstance(each, Record | str) for each in before + now):
        return tuple(_entries(*map(ledger.entries_in, (before, after, now))).values())
    if isinstance(now, Mapping):
        return _entries(before, after, now, kind=(None, *get_args(kind))[-1])
    return with_words_back(before, now) if kind == Text else before


def _kind(field: Field[Any]) -> object:
    return _CHOICE if field.name in _CHOICES else field.type


def with_words_back(before: str, now: str) -> str:
    """A text that was only cut is whole again, in its own order."""
    old, new = ({each.strip() for each in sentences_in(text)} - {""} for text in (before, now))
    shared = sum(shared_ends(before, now))
    if shared == len(before):
        return now
    return before if shared == len(now) or new < old else both_texts(now, before)


def _entries(
    before: Mapping[str, Any], after: Mapping[str, Any], now: Mapping[str, Any], kind: object = None
) -> dict[str, Any]:
    """Each entry that comes back goes after the one that it followed before."""
    following: dict[str | None, dict[str, Any]] = {}
    last = None
    for key, each in before.items():
        if key in now:
            last = key
        elif key not in after:
            following.setdefault(last, {})[key] = each
    entries = following.get(None, {})
    for key, each in now.items():
        edited = key in before and key in after
        entries[key] = _restored(before[key], after[key], each, kind=kind) if edited else each
        entries |= following.get(key, {})
    return entries
