"""The stored journal: by key, a record's new text, `null` for none, or a patch on the text under that key.

A patch is a list. It begins with the CRC-32 of the text that it applies to, so it is never applied twice.
Each item after that is one piece of the new text: the piece itself, or the number of a piece of the old.
"""

import zlib
from collections.abc import Mapping
from contextlib import suppress

from secondwind.files import json_text
from secondwind.files.errors import Unreadable
from secondwind.files.keys import JOURNAL, OLD_JOURNAL, USER_DATA

# Texts are cut into pieces here, which gives about one for each section of a record or line of its log.
_CUT = "},"
# A patch that makes a text this many times longer is ignored, or a small file could fill the memory.
_MOST_GROWTH = 10

Patch = list[int | str]


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def entry(key: str, old: str | None, new: str | None) -> str:
    """One key and its value, as JSON. The value is a patch where one will do."""
    return json_text.write(
        {key: _patch(old, new) if old and new and len(new) <= _MOST_GROWTH * len(old) else new}
    )[1:-1]


def _patch(old: str, new: str) -> Patch:
    """It compares text, which is several times quicker than comparing the JSON in it."""
    old_pieces, pieces = old.split(_CUT), new.split(_CUT)
    numbers = dict(zip(old_pieces, range(len(old_pieces)), strict=True))
    return [_checksum(old), *map(numbers.get, pieces, pieces)]


def _patched(old: object, patch: Patch) -> str | None:
    if not isinstance(old, str) or patch[:1] != [_checksum(old)]:
        return None
    old_pieces = old.split(_CUT)
    with suppress(TypeError, IndexError):
        pieces = [each if isinstance(each, str) else old_pieces[each] for each in patch[1:]]
        if sum(map(len, pieces)) <= _MOST_GROWTH * len(old):
            return _CUT.join(pieces)
    return None


def pending_writes(stored: Mapping[str, object]) -> dict[str, str | None]:
    """What the journal adds to the rest of a storage's texts. None deletes a record."""
    return _writes_in(stored.get(OLD_JOURNAL), stored) | _writes_in(stored.get(JOURNAL), stored)


def _writes_in(journal: object, stored: Mapping[str, object]) -> dict[str, str | None]:
    """In place of writes it may list, under "only", the keys to keep, so that all others are deleted."""
    try:
        entries = json_text.parse(journal) if isinstance(journal, str) else {}
    except Unreadable:
        return {}
    if not isinstance(entries, dict) or not all(
        isinstance(each, str | list | None) for each in entries.values()
    ):
        return {}
    if isinstance(only := entries.get("only"), list):
        kept = set(map(str, only))
        return {key: None for key in stored if key.startswith(USER_DATA) and key not in kept}
    writes = {key: each for key, each in entries.items() if not isinstance(each, list)}
    patched = {key: _patched(stored.get(key), entries[key]) for key in entries if key not in writes}
    return writes | {key: text for key, text in patched.items() if text}
