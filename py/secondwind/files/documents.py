"""The files that people pass around: a character, a campaign, or a backup."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from secondwind.core.character import Character, Seat
from secondwind.core.parts import section_of
from secondwind.files import backups, codec, json_text, records
from secondwind.files.errors import Unreadable
from secondwind.files.header import Fields, open_document
from secondwind.files.records import ITEM_KINDS, Item

# Fields that only storage and backups hold, and never a player's file. Put a new secret inside `gm` or
# `table`: an older release would take a new top-level field for an unknown one, and export it.
PRIVATE = ("gm", "table", "seat", "copy")

# Every release marks a saved page's backup with this tag, so it must not change.
_DATA_TAG = b'<script type="application/json" id="shell-data">'


@dataclass(frozen=True)
class FileContents:
    """What one file held."""

    items: tuple[Item, ...]
    kind: str
    problems: tuple[str, ...] = ()
    id: str = ""
    # The records of chronicles and of shared tables, by their keys in storage.
    pages: Mapping[str, str] = field(default_factory=dict)
    # If the file is a shared table's invitation or message: its link. It then has no items.
    post: str = ""

    @property
    def from_storage(self) -> bool:
        """A backup or a dump, whose seats, tables and play are the user's own and not another player's."""
        return self.kind not in ITEM_KINDS


def is_private(part: str) -> bool:
    return section_of(part) in PRIVATE


def read(data: bytes | str) -> FileContents:
    return contents_of(json_text.parse(_backup_in_saved_page(data)))


def _backup_in_saved_page(data: bytes | str) -> bytes | str:
    """The backup inside a saved page. Anything else comes back as it is.

    The backup comes before the app's parts, so the start of the page is enough.
    """
    if isinstance(data, str) or not data[:100].lower().startswith(b"<!doctype html"):
        return data
    start = data.find(_DATA_TAG)
    end = data.find(b"</script>", start)
    if start < 0:
        raise Unreadable(
            "It is a web page with no data of Second Wind's. Choose a file that the app exported."
        )
    if end < 0:
        raise Unreadable("It is a saved page that was cut short. Ask for it to be sent again.")
    backup = json_text.parse(data[start + len(_DATA_TAG) : end])
    if not backup or not isinstance(backup, str):
        raise Unreadable(
            "It is an empty copy of the app. What you do in such a copy is kept by the browser: "
            "open it there, and back up under Your data."
        )
    return backup


def contents_of(parsed: object) -> FileContents:
    kind, fields = open_document(parsed, *ITEM_KINDS, "backup", "storage", "post")
    if kind == "post":
        return FileContents((), kind, post=codec.read(fields.get("link"), str, ".link") or "-")
    if kind not in ITEM_KINDS:
        items, pages, problems = backups.read(fields)
        return FileContents(tuple(items), kind, tuple(problems), str(fields.get("id", ""))[:64], pages)
    item = records.read_item(parsed)
    item = replace(item, seat=Seat()) if isinstance(item, Character) else replace(item, table=None)
    return FileContents((item,), kind)


def for_players(item: Item, *, lean: bool = False) -> Fields:
    if isinstance(item, Character):
        item = item.with_play(log=tuple(line for line in item.play.log if not line.private))
        if item.round:
            item = item.as_its_player_sees()
    fields = records.write_item(item, codec.write(item.rules, lean=lean), lean=lean)
    if not isinstance(item, Character):
        # These two repeat the campaign's own `id` and `name`.
        fields["rules"] = {
            key: each for key, each in fields["rules"].items() if key not in ("campaign", "name")
        }
    fields["history"] = {name: dict(marks) for name, marks in item.history.items() if not is_private(name)}
    return {key: value for key, value in fields.items() if key not in PRIVATE}


def write(item: Item) -> str:
    """With every default spelled out, unless there are so many that it could not be read back."""
    text = json_text.write(for_players(item), readable=True) + "\n"
    return write_line(item) if json_text.too_complex(text) else text


def write_line(item: Item) -> str:
    """For the clipboard: a browser can take many seconds to insert two thousand lines into a text box."""
    return json_text.write(for_players(item, lean=True))


def file_name(title: str, ending: str = "json") -> str:
    """Safe on any system: letters, marks and digits of any script, and no name that Windows reserves."""
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in title)
    stem = "-".join(kept.split())[:50].strip("-") or "unnamed"
    return f"{stem}-second-wind.{ending}"
