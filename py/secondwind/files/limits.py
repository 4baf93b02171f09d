"""Holding what the app is about to write to the limits that it will be read by."""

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
    """What is shared with `old`, or is a new record's default, is skipped: a tap pays for its own changes."""
    _check(new, old, type(new), "")


def _check(new: Any, old: Any, kind: Any, name: str) -> None:
    if new is old or new is None:
        return
    if isinstance(new, Record):
        kind = type(new)
        for key, inner in _kinds_in(kind):
            if (value := getattr(new, key)) is not (was := getattr(old or kind, key, None)):
                _check(value, was, inner, key)
    elif isinstance(new, tuple | Mapping):
        if len(new) > scalars.MOST_ITEMS:
            raise Refusal(
                f"That would be over {scalars.MOST_ITEMS:,} {_worded(name)}, which no file can hold."
            )
        known = set(map(id, _members(old)))
        inner = get_args(kind)[isinstance(new, Mapping)]
        for each in _members(new):
            if id(each) not in known:
                _check(each, None, inner, name)
    elif get_args(kind) or isinstance(new, str):
        _check_scalar(new, get_args(kind)[0] if NoneType in get_args(kind) else kind, name)


@cache
def _kinds_in(record: Any) -> list[tuple[str, Any]]:
    return [(each.name, each.type) for each in fields(record) if each.name not in ("unknown", "history")]


def _members(container: Any) -> Any:
    return container.values() if isinstance(container, Mapping) else container or ()


def _check_scalar(value: object, kind: Any, name: str) -> None:
    try:
        codec.read(value if type(value) in (int, str) else codec.write(value), kind)
    except Unreadable as error:
        raise Refusal(f"That would take the {_worded(name)} past what a file can hold.") from error


def _worded(name: str) -> str:
    return name.replace("_", " ")
