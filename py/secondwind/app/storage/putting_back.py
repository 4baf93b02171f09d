"""Taking one old change back from a value that has moved on since."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from secondwind.app.exchange.keeping_both import both_texts
from secondwind.rules.pins import by_identity
from secondwind.rules.record import Record, Text


def put_back(before: Any, after: Any, now: Any, *, kind: object = None) -> Any:
    """`now`, with whatever went between `before` and `after`. Later work stays."""
    if now == after:
        return before
    if before == after:
        return now
    if not type(before) is type(after) is type(now):
        return before
    if isinstance(now, Record):
        changes = {
            each.name: put_back(*(getattr(one, each.name) for one in (before, after, now)), kind=each.type)
            for each in fields(now)
        }
        return replace(now, **changes)
    if isinstance(now, tuple):
        return tuple(_entries(*map(by_identity, (before, after, now))).values())
    if isinstance(now, Mapping):
        return _entries(before, after, now)
    return both_texts(now, before) if kind == Text else before


def _entries(before: Mapping[Any, Any], after: Mapping[Any, Any], now: Mapping[Any, Any]) -> dict[Any, Any]:
    came_in_its_place = {key for key in after.keys() - before.keys() if now.get(key) == after[key]}
    staying = {
        key: put_back(before[key], after[key], each) if key in before and key in after else each
        for key, each in now.items()
        if key not in came_in_its_place
    }
    return staying | {key: each for key, each in before.items() if key not in after and key not in now}
