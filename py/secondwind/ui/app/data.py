"""What the screens say about the storage: what could go, and what was deleted."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice
from textwrap import shorten

from secondwind.app.actions.stored_data import SHORT_LOG
from secondwind.core.character import Character
from secondwind.core.parts import LOG, section_of
from secondwind.core.record import Text
from secondwind.core.text.excerpts import excerpt, shared_ends
from secondwind.core.text.formatting import names_or_count
from secondwind.files import chronicle_pages
from secondwind.files.errors import Unreadable
from secondwind.files.keys import CAMPAIGN, CHRONICLE, ITEMS, SHARED, owned_by, owner_of
from secondwind.storage import deleted
from secondwind.storage.library import name_in
from secondwind.ui.app.comparison import first_few, title_of
from secondwind.ui.view import Dialog, Page, draws

_LARGEST_SHOWN = 10
_QUOTES, _LONGEST_QUOTE = 3, 120


@dataclass(frozen=True)
class Deletion:
    """What one action put under Recently deleted. `names` is by the key of each entry."""

    why: str
    when: str
    what: str
    names: dict[str, str]
    # A short quote from what was deleted, to tell one row from the next.
    words: str


@dataclass(frozen=True)
class LargeRecord:
    key: str
    name: str
    size: str
    long_log: bool
    # Of a campaign's chronicle, if it has one. It is part of `size`.
    chronicle: str


def real_time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds).strftime("%d %B %Y, %H:%M").lstrip("0")


@draws("app/data")
class Data(Page):
    def prepare(self) -> None:
        library, texts, books = self.app.library, self.app.store.texts, self.app.store.info
        self.device = self.app.device
        self.aside = library.set_aside(thorough=True)
        self.unsaved = self.app.store.unsaved
        self.changes, self.last_backup = books.changes, books.backed_up and real_time(books.backed_up)
        self.unsaved_names = names_or_count(
            [name_in(texts[key]) for key in self.unsaved if key.startswith(ITEMS) and key in texts]
        )
        self.holds_keys = bool(library.keys(SHARED))
        sizes = {
            key: self._size(key, *self._owned(key)) for key in (library.keys(*ITEMS) if self.unsaved else ())
        }
        largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:_LARGEST_SHOWN]
        self.largest = [
            LargeRecord(
                key,
                item.title,
                _kilobytes(sizes[key]),
                isinstance(item, Character) and len(item.play.log) > SHORT_LOG,
                _kilobytes(self._size(*(each for each in self._owned(key) if each.startswith(CHRONICLE)))),
            )
            for key in largest
            if (item := library.get(key))
        ]

    def _owned(self, key: str) -> list[str]:
        return owned_by(key.removeprefix(CAMPAIGN), self.app.store.texts) if key.startswith(CAMPAIGN) else []

    def _size(self, *keys: str) -> int:
        return sum(len(self.app.store.texts[key]) for key in keys)


def _kilobytes(size: int) -> str:
    return f"{size / 1000:.1f} KB" if size else ""


@draws("dialogs/for-good")
class ForGood(Dialog):
    def prepare(self, asked: str, going: Text, *, with_a_campaign: bool = False) -> None:
        """`asked` is the action, whose arguments the dialog holds."""
        self.asked, self.going, self.with_a_campaign = asked, going, with_a_campaign


@draws("app/deleted")
class RecentlyDeleted(Page):
    def prepare(self) -> None:
        self.days_kept, self.whole, self.partial = deleted.DAYS_KEPT, list[Deletion](), list[Deletion]()
        current = (each for each in deleted.entries(self.app.store.texts) if not each.expired(self.app.now))
        for _, group in groupby(current, key=lambda entry: entry.action):
            entries = list(group)
            names = {each.key: name_in(each.record) for each in entries}
            what = first_few(list(names.values()), 3)
            if len(entries) == 1 and set(entries[0].parts) - {LOG}:
                what += ": " + ", ".join(title_of(part) for part in entries[0].parts if part != LOG)
            quotes = (f"“{each}”" for each in self._lost_words(entries[0]) if len(entries) == 1)
            words = ", ".join(islice(quotes, _QUOTES))
            in_part = all(each.parts or each.home.startswith(CHRONICLE) for each in entries)
            deletion = Deletion(entries[0].why, real_time(entries[0].when), what, names, words)
            (self.partial if in_part else self.whole).append(deletion)

    def _lost_words(self, entry: deleted.Deleted) -> Iterator[str]:
        """Of a damaged entry there are none to show."""
        with suppress(Unreadable, ValueError, LookupError, TypeError):
            record = json.loads(entry.record) if entry.parts or entry.home.startswith(CHRONICLE) else {}
            for page in record.get("pages", ()):
                lines = chronicle_pages.read(page, words_only=True)
                for id, now in self.app.library.chronicles.entries(owner_of(entry.home), lines).items():
                    yield from _words_gone(*map(chronicle_pages.gm_fields, (lines[id], now)))
            for section in dict.fromkeys(map(section_of, entry.parts)):
                if section in entry.replaced_by and section not in ("rules", "play", "review", "seat"):
                    yield from _words_gone(record.get(section), entry.replaced_by[section])


def _words_gone(old: object, new: object) -> Iterator[str]:
    """From a record's plain fields: what was cut from each text, and the names that have left each list."""
    if isinstance(old, dict):
        for name, each in old.items():
            yield from _words_gone(each, new.get(name) if isinstance(new, dict) else None)
    elif isinstance(old, list):
        gone = (each for each in old if not (isinstance(new, list) and each in new))
        yield from (str(each["name"]) for each in gone if isinstance(each, dict) and each.get("name"))
    elif isinstance(old, str) and old != new and old:
        start, tail = shared_ends(old, str(new or ""))
        yield shorten(excerpt(old, start, len(old) - tail), _LONGEST_QUOTE, placeholder="…")
