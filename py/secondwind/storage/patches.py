"""The difference between two JSON values, as JSON.

A patch is `["set", value]`, `["remove"]`, `["splice", cuts]` for a list, or a mapping of patches. A key
that comes back into a mapping has its place as a third item, since a mapping's order is shown.
"""

from collections.abc import Iterator
from typing import Any

from secondwind.core.text.excerpts import shared_ends

Patch = Any


def between(start: Any, end: Any) -> Patch:
    """The patch that makes `end` of `start`."""
    if isinstance(start, list) and isinstance(end, list):
        return ["splice", list(_cuts(start, end))]
    if isinstance(start, dict) and isinstance(end, dict):
        in_order = [key for key in start if key in end] == [key for key in end if key in start]
        if in_order:
            return between_fields(start, end)
    return ["set", end]


def between_fields(start: dict[str, Any], end: dict[str, Any]) -> dict[str, Patch]:
    patch: dict[str, Patch] = {key: ["remove"] for key in start if key not in end}
    for place, (key, value) in enumerate(end.items()):
        if key not in start:
            patch[key] = ["set", value, place]
        elif start[key] != value:
            patch[key] = between(start[key], value)
    return patch


def applied(patch: Patch, value: Any) -> Any:
    if isinstance(patch, dict):
        pairs = [
            (key, applied(patch[key], each) if key in patch else each)
            for key, each in value.items()
            if patch.get(key) != ["remove"]
        ]
        for key, each in patch.items():
            if key not in value and each != ["remove"]:
                pairs.insert(each[2] if each[2:] else len(pairs), (key, each[1]))
        return dict(pairs)
    if patch[0] == "set":
        return patch[1]
    entries = list(value or ())
    length = len(entries)
    for start, stop, inserted in reversed(patch[1]):
        entries[max(0, length - start) : max(0, length - stop)] = inserted
    return entries


def _cuts(start: list[Any], end: list[Any]) -> Iterator[list[Any]]:
    """From where, to where, and what goes there.

    Places count back from the end, so that a log whose oldest lines have gone can still be patched.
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
