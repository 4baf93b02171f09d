"""What the screens say about the storage: what could go, and what was deleted."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from heapq import nlargest
from itertools import groupby, islice
from textwrap import shorten

from secondwind.app.actions.stored_data import SHORT_LOG
from secondwind.app.state import App
from secondwind.core.character import Character
from secondwind.core.parts import LOG, section_of
from secondwind.core.record import Text
from secondwind.core.text.excerpts import excerpt, shared_ends
from secondwind.core.text.formatting import names_or_count
from secondwind.files import chronicle_pages
from secondwind.files.errors import Unreadable
from secondwind.files.keys import CAMPAIGN, CHRONICLE, ITEMS, SHARED, owned_by, owner_of
from secondwind.files.records import Item
from secondwind.storage import deleted
from secondwind.storage.library import name_in
from secondwind.ui.app.comparison import first_few, title_of
from secondwind.ui.view import Dialog, Page, draws

_LARGEST_SHOWN = 10
_QUOTES, _LONGEST_QUOTE = 3, 120


def real_time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds).strftime("%d %B %Y, %H:%M").lstrip("0")


@draws("app/data")
class Data(Page):
    def prepare(self) -> None:
        library, texts, info = self.app.library, self.app.store.texts, self.app.store.info
        self.device, self.unsaved = self.app.device, self.app.store.unsaved
        self.aside = library.set_aside(thorough=True)
        self.changes, self.last_backup = info.changes, info.backed_up and real_time(info.backed_up)
        self.unsaved_names = names_or_count(
            [name_in(texts[key]) for key in self.unsaved if key.startswith(ITEMS) and key in texts]
        )
        self.holds_keys = bool(library.keys(SHARED))
        largest = nlargest(_LARGEST_SHOWN, library.keys(*ITEMS), key=self._size) if self.unsaved else []
        self.largest = {key: item for key in largest if (item := library.get(key))}

    def size_in_words(self, key: str) -> str:
        whole, chronicle = self._size(key) / 1000, self._size(key, CHRONICLE) / 1000
        return f"{whole:.1f} KB" + (f", of which its chronicle {chronicle:.1f} KB" if chronicle else "")

    def has_a_long_log(self, item: Item) -> bool:
        return isinstance(item, Character) and len(item.play.log) > SHORT_LOG

    def _size(self, key: str, prefix: str = "") -> int:
        """Of a record and all that it owns, or of those among them whose keys have the prefix."""
        texts = self.app.store.texts
        owned = owned_by(key.removeprefix(CAMPAIGN), texts) if key.startswith(CAMPAIGN) else []
        return sum(len(texts[each]) for each in (key, *owned) if each.startswith(prefix))


@draws("dialogs/for-good")
class ForGood(Dialog):
    def prepare(self, asked: str, going: Text, *, with_a_campaign: bool = False) -> None:
        """`asked` is the action, whose arguments the dialog holds."""
        self.asked, self.going, self.with_a_campaign = asked, going, with_a_campaign


@draws("app/deleted")
class RecentlyDeleted(Page):
    def prepare(self) -> None:
        self.days_kept = deleted.DAYS_KEPT
        current = (each for each in deleted.entries(self.app.store.texts) if not each.expired(self.app.now))
        found = [Deletion(self.app, list(group)) for _, group in groupby(current, lambda each: each.action)]
        self.whole = [each for each in found if not each.in_part]
        self.partial = [each for each in found if each.in_part]


class Deletion:
    """What one action put under Recently deleted."""

    def __init__(self, app: App, entries: list[deleted.Deleted]) -> None:
        first, alone = entries[0], len(entries) == 1
        self.why, self.when = first.why, real_time(first.when)
        self.in_part = all(each.parts or each.home.startswith(CHRONICLE) for each in entries)
        self.names = {each.key: name_in(each.record) for each in entries}
        self.what = first_few(list(self.names.values()), 3)
        if alone and (parts := [title_of(part) for part in first.parts if part != LOG]):
            self.what += f": {', '.join(parts)}"
        # Short quotes from what was deleted tell one row from the next.
        quotes = islice(_lost_words(app, first), _QUOTES) if alone and self.in_part else ()
        self.words = ", ".join(f"“{each}”" for each in quotes)


def _lost_words(app: App, entry: deleted.Deleted) -> Iterator[str]:
    """A damaged entry has none to show."""
    with suppress(Unreadable, ValueError, LookupError, TypeError):
        record = json.loads(entry.record)
        for page in record.get("pages", ()):
            lines = chronicle_pages.read(page, words_only=True)
            for id, now in app.library.chronicles.entries(owner_of(entry.home), lines).items():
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
