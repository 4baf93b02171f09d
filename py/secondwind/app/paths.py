"""Changing one field deep inside a frozen record, such as ("build", "abilities", ref, "name")."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast, get_args

from secondwind.core.entry_refs import index_of
from secondwind.core.record import Record
from secondwind.core.refusal import Refusal
from secondwind.files.arguments import read
from secondwind.files.scalars import MOST_ITEMS

R = TypeVar("R", bound=Record)
Path = Sequence[Any]


def value_at(value: Any, path: Path) -> Any:
    """None for a key that a mapping lacks."""
    for step in path:
        if isinstance(value, tuple):
            value = value[index_of(value, step)]
        else:
            value = value.get(step) if isinstance(value, Mapping) else getattr(value, step, None)
    return value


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
    return _changed(record, outer, lambda items, _: _spliced(items, index_of(items, step)))


def _spliced(items: tuple[Any, ...], index: int, *instead: object) -> tuple[Any, ...]:
    return (*items[:index], *instead, *items[index + 1 :])


def _changed(record: R, path: Path, change: Callable[[Any, Any], Any]) -> R:
    def inside(value: Any, kind: Any, path: Path) -> Any:
        if not path:
            return change(value, kind)
        step, *rest = path
        if isinstance(value, Record):
            inner = inside(getattr(value, step), value.__dataclass_fields__[step].type, rest)
            return replace(value, **{step: inner})
        if isinstance(value, tuple):
            index = index_of(value, step)
            return _spliced(value, index, inside(value[index], get_args(kind)[0], rest))
        return {**value, step: inside(value.get(step), get_args(kind)[1], rest)}

    return cast("R", inside(record, type(record), path))
