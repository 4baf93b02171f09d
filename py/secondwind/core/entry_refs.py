"""Naming a list's entry by a ref rather than its index, since another tab or device may shift the indexes."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any, TypeVar

from secondwind.core.record import Limit, Record
from secondwind.core.refusal import Refusal

R = TypeVar("R", bound=Record)
_LENGTH = 8
# One that `refs_of` gave or, from a caller that has the list in hand, an index.
EntryRef = Annotated[str, Limit(0, _LENGTH)]


def refs_of(entries: Sequence[Record]) -> list[str]:
    """For each entry, a ref that finds it wherever it has moved to, and never finds another."""
    outlines = list(map(_outline, entries))
    alike = Counter(outlines)
    texts = [each if alike[each] == 1 else repr(entry) for each, entry in zip(outlines, entries, strict=True)]
    # Nothing tells twins apart but their order, so their refs hold only while all of them are there.
    twins, seen, found = Counter(texts), Counter[str](), []
    for text in texts:
        seen[text] += 1
        found.append(f"{zlib.crc32(ascii((text, seen[text], twins[text])).encode()):08x}")
    return found


def with_refs(entries: Sequence[R]) -> list[tuple[str, R]]:
    return list(zip(refs_of(entries), entries, strict=True))


def index_of(entries: Sequence[Any], ref: str | int, noun: str = "entry") -> int:
    known = refs_of(entries) if len(str(ref)) == _LENGTH else list(map(str, range(len(entries))))
    if str(ref) not in known:
        raise Refusal(f"That {noun} is no longer there.")
    return known.index(str(ref))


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
