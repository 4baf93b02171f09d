"""A chronicle as storage holds it: in pages, so that a tap writes only the last.

On a full page the moves are compressed to about a ninth of their size. Text that the GM wrote never is, so
that chapters can be listed, and her writing rescued, without decompressing anything.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from secondwind.campaign.chronicle import edits
from secondwind.campaign.chronicle.entry import ChronicleEntry
from secondwind.files import codec, json_text
from secondwind.files.errors import Unreadable
from secondwind.files.header import Fields, open_document, with_header
from secondwind.files.keys import CHRONICLE

# Each entry's JSON by its id. An entry is parsed into an `Entry` only when it is shown or edited.
Entries = dict[str, str]

PAGE_CHARACTERS = 32_000
# Where the first page starts: below every id.
FIRST_PAGE = "0"
# A page that unpacks to more than this many times its size is refused, as it could fill the memory.
_MOST_EXPANSION = 100
_ID = re.compile("[0-9a-f]{15}")
_DAMAGED = "A page of the chronicle is damaged."
_GM_FIELDS = ("text", "title", "ends_chapter")
_MAY_HOLD_WORDS = re.compile(f'"(?:{"|".join(_GM_FIELDS)})"').search


def write_entry(entry: ChronicleEntry) -> str:
    return json_text.write(codec.write(entry, lean=True))


def read_entry(text: str) -> ChronicleEntry:
    return codec.read(json.loads(text), ChronicleEntry)


def after_edit(id: str, old: str | None, new: str | None) -> str:
    """What to store when `new` replaces `old`. A deletion (None) leaves a tombstone, for later merges."""
    if new and (old is None or old == new):
        return new
    before = ChronicleEntry(id=id)
    # Most removals are the Undo of a move, which has no edits to read.
    if old and (new or '"edits"' in old or '"revision"' in old):
        with suppress(Unreadable):
            before = read_entry(old)
    with suppress(Unreadable):
        return write_entry(edits.edited(before, read_entry(new) if new else ChronicleEntry(id=id, gone=True)))
    return str(new)


def merge_entry(one: str, other: str) -> str:
    """Merges two versions of an entry. If only one can be read, that one wins."""
    if one == other:
        return one
    readable = []
    for text in (one, other):
        with suppress(Unreadable):
            readable.append((text, read_entry(text)))
    if len(readable) < 2:
        return readable[0][0] if readable else max(one, other)
    return write_entry(edits.merged(readable[0][1], readable[1][1]))


def is_deleted(text: str) -> bool:
    return text.endswith('"gone":true}')


def gm_fields(text: str | None) -> Fields:
    """What the GM wrote in an entry, if anything."""
    fields = json.loads(text) if text and _MAY_HOLD_WORDS(text) else {}
    words = {name: fields[name] for name in _GM_FIELDS if name in fields}
    if words and "rivals" in fields:
        with suppress(Unreadable):
            entry = codec.read(fields, ChronicleEntry)
            whole = {"text": entry.whole_text, "title": entry.whole_title}
            words |= {name: each for name, each in whole.items() if each}
    return words


def words_in(entries: Mapping[str, str]) -> Entries:
    """The entries in which the GM wrote something."""
    return {id: text for id, text in entries.items() if gm_fields(text)}


def read(page: str, *, words_only: bool = False) -> Entries:
    _, fields = open_document(json_text.parse(page), "chronicle")
    plain, packed = fields.get("entries"), fields.get("packed")
    entries = _by_id(plain)
    if words_only:
        return words_in(entries)
    return dict(sorted((entries | _by_id(_unpacked(packed)) if packed else entries).items()))


def require_valid(key: str, page: str) -> None:
    """Checks the key and the GM's text, but not the compressed moves."""
    start = key.rpartition(":")[2]
    if not key.startswith(CHRONICLE) or not (start == FIRST_PAGE or _ID.fullmatch(start)):
        raise Unreadable(_DAMAGED)
    read(page, words_only=True)


def write(entries: Mapping[str, str], *, pack: bool) -> str:
    fields: Fields = {}
    if pack:
        plain = words_in(entries)
        moves = f"[{','.join(text for id, text in entries.items() if id not in plain)}]".encode()
        packed = base64.b64encode(zlib.compress(moves, 9)).decode()
        if len(moves) <= _MOST_EXPANSION * len(packed):
            fields["packed"], entries = packed, plain
    head = json_text.write(with_header("chronicle", fields))[:-1]
    return json_text.escape_unicode(f'{head},"entries":[{",".join(entries.values())}]}}')


def bundle(entries: Mapping[str, str], campaign: str) -> str:
    """A whole chronicle as one text, for Recently deleted."""
    pages = [write(each, pack=True) for each in split_into_pages(entries)]
    return json_text.write({"name": f"The chronicle of {campaign}", "pages": pages})


def unbundle(text: str) -> Entries:
    return {id: entry for page in json.loads(text)["pages"] for id, entry in read(page).items()}


def is_full(entries: Mapping[str, str]) -> bool:
    return sum(map(len, entries.values())) >= PAGE_CHARACTERS


def split_into_pages(entries: Mapping[str, str]) -> Iterator[Entries]:
    """Splits the entries into pages, all full but the last."""
    page, size = Entries(), 0
    for id in sorted(entries):
        page[id], size = entries[id], size + len(entries[id])
        if size >= PAGE_CHARACTERS:
            yield page
            page, size = {}, 0
    if page:
        yield page


def merge_pages(base: str | None, mine: str | None, theirs: str) -> str:
    """A three-way merge: applies the changes from `base` to `mine` onto `theirs`."""
    old, my, their = (read(each) if each else {} for each in (base, mine, theirs))
    changes = {id: my.get(id) for id in old | my if old.get(id) != my.get(id)}
    changes |= {
        id: merge_entry(my[id], their[id])
        for id in changes.keys() & my.keys() & their.keys()
        if their[id] != old.get(id)
    }
    entries = {id: text for id, text in sorted((their | changes).items()) if text}
    return write(entries, pack=is_full(entries))


def _by_id(entries: Any) -> Entries:
    valid = isinstance(entries, list) and all(
        isinstance(each, dict) and isinstance(each.get("id"), str) and _ID.fullmatch(each["id"])
        for each in entries
    )
    if not valid:
        raise Unreadable(_DAMAGED)
    return {each["id"]: json_text.write(each) for each in entries}


def _unpacked(packed: object) -> object:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(str(packed)), _MOST_EXPANSION * len(str(packed)) + 1)
    except (ValueError, zlib.error):
        return None
    return json_text.parse(data) if unpacker.eof else None
