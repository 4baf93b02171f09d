"""Refuses to save a record that would break the reader's limits, and so could not be opened again."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from types import NoneType
from typing import Any, get_args

from secondwind.core.record import Record
from secondwind.core.refusal import Refusal
from secondwind.files import codec, scalars
from secondwind.files.errors import Unreadable


def require_readable(new: Record, old: Record | None) -> None:
    """For speed, it skips values that are the same objects as in `old`, or are a field's default."""
    _check(new, old, type(new), "")


def _check(new: Any, old: Any, kind: Any, name: str) -> None:
    if new is old or new is None:
        return
    if isinstance(new, Record):
        kind = type(new)
        for key, inner in _field_types(kind):
            if (value := getattr(new, key)) is not (was := getattr(old or kind, key, None)):
                _check(value, was, inner, key.replace("_", " "))
    elif isinstance(new, tuple | Mapping):
        if len(new) > scalars.MOST_ITEMS:
            raise Refusal(f"That would be over {scalars.MOST_ITEMS:,} {name}, which no file can hold.")
        known = set(map(id, _members(old)))
        inner = get_args(kind)[isinstance(new, Mapping)]
        for each in _members(new):
            if id(each) not in known:
                _check(each, None, inner, name)
    elif get_args(kind) or isinstance(new, str):
        kind = get_args(kind)[0] if NoneType in get_args(kind) else kind
        try:
            codec.read(new if type(new) in (int, str) else codec.write(new), kind)
        except Unreadable as error:
            raise Refusal(f"That would take the {name} past what a file can hold.") from error


@cache
def _field_types(record: Any) -> list[tuple[str, Any]]:
    return [(each.name, each.type) for each in fields(record) if each.name not in ("unknown", "history")]


def _members(container: Any) -> Any:
    return container.values() if isinstance(container, Mapping) else container or ()
