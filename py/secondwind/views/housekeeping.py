"""What the screens say about the storage: what could go, and what was deleted."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from secondwind.app.actions.housekeeping import SHORT_LOG
from secondwind.app.storage import deleted
from secondwind.app.storage.library import name_in
from secondwind.files.keys import ITEMS
from secondwind.files.records import key_of
from secondwind.rules.character import Character
from secondwind.rules.formatting import names_or_count
from secondwind.rules.parts import LOG
from secondwind.views.comparison import first_few, title_of
from secondwind.views.view import Page, draws

_LARGEST_SHOWN = 10


@dataclass(frozen=True)
class Deletion:
    """What one action put under Recently deleted. `names` is by the key of each entry."""

    why: str
    when: str
    what: str
    names: dict[str, str]


@dataclass(frozen=True)
class Bulk:
    character: Character
    size: str
    long_log: bool


def real_time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds).strftime("%d %B %Y, %H:%M").lstrip("0")


@draws("data")
class Data(Page):
    def prepare(self) -> None:
        library, texts, books = self.app.library, self.app.store.texts, self.app.bookkeeping
        self.device = self.app.device
        self.aside = library.set_aside(thorough=True)
        self.unsaved = self.app.store.unsaved
        self.changes, self.last_backup = books.changes, books.backed_up and real_time(books.backed_up)
        self.unsaved_names = names_or_count(
            [name_in(texts[key]) for key in self.unsaved if key.startswith(ITEMS) and key in texts]
        )
        keys = sorted(library.summaries() if self.unsaved else (), key=lambda key: -len(texts[key]))
        self.largest = [
            Bulk(each, f"{len(texts[key_of(each)]) / 1000:.1f} KB", len(each.play.log) > SHORT_LOG)
            for each in library.characters(keys[:_LARGEST_SHOWN])
        ]


@draws("deleted")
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
            deletion = Deletion(entries[0].why, real_time(entries[0].when), what, names)
            (self.partial if all(each.parts for each in entries) else self.whole).append(deletion)
