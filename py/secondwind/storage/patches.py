"""The difference between two JSON objects, for Undo, two tabs, Recently deleted and shared tables.

A patch gives an edit for each field that differs: `["set", value]`, `["remove"]`, `["splice", cuts]` for a
list, or another patch for an object. It is JSON itself, and so can be stored.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from operator import attrgetter
from typing import Any

from secondwind.core.record import Record
from secondwind.core.text.excerpts import shared_ends
from secondwind.files.header import Fields

Patch = dict[str, Any]


def diff(start: Mapping[str, Any], end: Mapping[str, Any], model: object = None) -> Patch:
    """The patch that turns `start` into `end`. `model` is the value that either was written from.

    The order of a `Record`'s fields means nothing, and differs between releases. The order of any other
    object's keys is shown to the user, so a key that is added has its index as a third item.
    """
    patch: Patch = {key: ["remove"] for key in start if key not in end}
    for index, (key, value) in enumerate(end.items()):
        if key not in start:
            patch[key] = ["set", value] if isinstance(model, Record) else ["set", value, index]
        elif start[key] != value:
            patch[key] = _edit(start[key], value, _field(model, key))
    return patch


def _field(model: object, path: str) -> object:
    with suppress(AttributeError):
        return attrgetter(path)(model)
    return None


def _edit(start: Any, end: Any, model: object) -> Any:
    if isinstance(start, list) and isinstance(end, list):
        return ["splice", list(_cuts(start, end))]
    if isinstance(start, dict) and isinstance(end, dict):
        in_order = [key for key in start if key in end] == [key for key in end if key in start]
        if in_order or isinstance(model, Record):
            return diff(start, end, model)
    return ["set", end]


def _cuts(start: list[Any], end: list[Any]) -> Iterator[list[Any]]:
    """Each as [from, to, the entries that go there].

    Positions count back from the end, so that a log whose oldest lines have gone can still be patched.
    """
    head, tail = shared_ends(start, end)
    place, stop, missing = head, len(start) - tail, list[Any]()
    for each in end[head : len(end) - tail]:
        if place < stop and start[place] == each:
            if missing:
                yield [len(start) - place, len(start) - place, missing]
            place, missing = place + 1, []
        else:
            missing.append(each)
    if missing or place < stop:
        yield [len(start) - place, tail, missing]


def apply(patch: Patch, fields: Mapping[str, Any]) -> Fields:
    pairs = [
        (key, _edited(patch[key], value) if key in patch else value)
        for key, value in fields.items()
        if patch.get(key) != ["remove"]
    ]
    for key, edit in patch.items():
        if key not in fields and edit != ["remove"]:
            pairs.insert(edit[2] if edit[2:] else len(pairs), (key, edit[1]))
    return dict(pairs)


def _edited(edit: Any, value: Any) -> Any:
    if isinstance(edit, dict):
        return apply(edit, value)
    if edit[0] == "set":
        return edit[1]
    entries = list(value or ())
    length = len(entries)
    for start, stop, inserted in reversed(edit[1]):
        entries[max(0, length - start) : max(0, length - stop)] = inserted
    return entries


def setting(fields: Mapping[str, Any]) -> Patch:
    """The patch that gives fields these values, whatever they held. None removes one."""
    return {name: ["remove"] if value is None else ["set", value] for name, value in fields.items()}


def merge(base: Fields, mine: Fields, theirs: Fields, sections: Collection[str] = ()) -> tuple[Fields, bool]:
    """`theirs` with my changes to `base`, and whether it holds them all.

    A field that both have changed keeps their value, but those named in `sections` merge field by field.
    """
    their_patch, taken, complete = diff(base, theirs), {}, True
    for name in diff(base, mine):
        if name not in their_patch or mine.get(name) == theirs.get(name):
            taken[name] = mine.get(name)
        elif name in sections:
            taken[name], all_taken = merge(base.get(name) or {}, mine.get(name) or {}, theirs.get(name) or {})
            complete &= all_taken
        else:
            complete = False
    return apply(setting(taken), theirs), complete
