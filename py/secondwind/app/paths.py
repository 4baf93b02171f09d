"""Changing one field deep inside a frozen record, such as ("build", "abilities", 2, "name").

A screen names a list's entry by its pin rather than its index, since another tab may shift the indexes.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar, get_args

from secondwind.app.arguments import Values, read
from secondwind.files.scalars import MOST_ITEMS
from secondwind.rules.record import Record
from secondwind.rules.refusal import Refusal

R = TypeVar("R", bound=Record)
Path = Sequence[Any]

_GONE = "That entry is no longer there."


def pins(entries: Sequence[Record]) -> list[str]:
    """For each entry, a step of a path that finds it wherever it has moved to, and never finds another."""
    outlines = list(map(_outline, entries))
    alike = Counter(outlines)
    texts = [each if alike[each] == 1 else repr(entry) for each, entry in zip(outlines, entries, strict=True)]
    # Nothing tells twins apart but their order, so their pins hold only while all of them are there.
    twins, seen, found = Counter(texts), Counter[str](), []
    for text in texts:
        seen[text] += 1
        found.append(f"{zlib.crc32(ascii((text, seen[text], twins[text])).encode()):08x}")
    return found


def pinned(entries: Sequence[R]) -> list[tuple[str, R]]:
    return list(zip(pins(entries), entries, strict=True))


def by_identity(entries: Sequence[Any]) -> dict[tuple[str, int], Any]:
    """Keys that match an entry with itself in another version of the list. Namesakes are numbered."""
    seen, found = Counter[str](), {}
    for each in entries:
        name = getattr(each, "id", "") or getattr(each, "name", "")
        name = name or (_outline(each) if isinstance(each, Record) else str(each))
        seen[name] += 1
        found[name, seen[name]] = each
    return found


def _outline(entry: Record) -> str:
    """What an entry is known by: its id, or else all but the lists that it holds."""
    values = [getattr(entry, each.name) for each in fields(entry)]
    return getattr(entry, "id", "") or repr([each for each in values if not isinstance(each, tuple)])


def with_indexes(record: Record, values: Values) -> dict[str, Any]:
    """With each value of the form {"at": path} replaced by the present index of the entry at that path."""

    def index_at(path: Path) -> int:
        *outer, last = path
        value: Any = record
        for step in outer:
            value = value[_index(value, step)] if isinstance(value, tuple) else getattr(value, step)
        return _index(value, last)

    return {
        name: index_at(value["at"]) if isinstance(value, dict) and "at" in value else value
        for name, value in values.items()
    }


def with_value(record: R, path: Path, value: object, label: str) -> R:
    return _changed(record, path, lambda _, kind: read(value, kind, label))


def with_another(record: R, path: Path, value: object) -> R:
    def add(items: tuple[object, ...], kind: Any) -> tuple[object, ...]:
        if len(items) >= MOST_ITEMS:
            raise Refusal(f"A list holds {MOST_ITEMS:,} entries at most.")
        return (*items, read(value, get_args(kind)[0], "entry"))

    return _changed(record, path, add)


def without(record: R, path: Path) -> R:
    *outer, step = path
    return _changed(record, outer, lambda items, _: _spliced(items, step))


def _index(items: tuple[Any, ...], step: int | str) -> int:
    steps: Sequence[int | str] = pins(items) if isinstance(step, str) else range(len(items))
    if step not in steps:
        raise Refusal(_GONE)
    return steps.index(step)


def _spliced(
    items: tuple[Any, ...], step: int | str, change: Callable[[Any], Any] | None = None
) -> tuple[Any, ...]:
    index = _index(items, step)
    return (*items[:index], *([change(items[index])] if change else []), *items[index + 1 :])


def _changed(record: R, path: Path, change: Callable[[Any, Any], Any]) -> R:
    def inside(value: Any, kind: Any, path: Path) -> Any:
        if not path:
            return change(value, kind)
        step, *rest = path
        if isinstance(value, Record):
            inner = inside(getattr(value, step), value.__dataclass_fields__[step].type, rest)
            return replace(value, **{step: inner})
        if isinstance(value, tuple):
            return _spliced(value, step, lambda item: inside(item, get_args(kind)[0], rest))
        return {**value, step: inside(value.get(step), get_args(kind)[1], rest)}

    changed: R = inside(record, type(record), path)
    return changed
