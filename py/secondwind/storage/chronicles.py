"""The stored chronicles, in pages outside the campaign's record, so that a tap writes one small page.

A change is a set of entries to put or remove. Undo holds the same, and so can take them in any order.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import filterfalse

from secondwind.files import chronicle_pages as pages
from secondwind.files.chronicle_pages import FIRST_PAGE, Entries
from secondwind.files.errors import Unreadable
from secondwind.files.keys import page_key, pages_of
from secondwind.storage.store import Store, aside_key

# By campaign id and entry id, the entry's text. None removes it.
Changes = Mapping[str, Mapping[str, str | None]]

# An id is a place in the story, and then four random digits that tell two devices' entries apart.
_PLACE_DIGITS = 11
# The places between two entries, for lines that are put in later.
_GAP = 256
LAST = "g"


def _id(place: int, random: int) -> str:
    return f"{place:0{_PLACE_DIGITS}x}{random:04x}"


def after(id: str, random: int, gap: int = _GAP) -> str:
    return _id(int(id[:_PLACE_DIGITS], 16) + gap, random)


@lru_cache(maxsize=512)
def _words_on(page: str) -> Entries:
    with suppress(Unreadable):
        return pages.read(page, words_only=True)
    return {}


@lru_cache(maxsize=4)
def _entries_on(page: str) -> Entries | None:
    with suppress(Unreadable):
        return pages.read(page)
    return None


class Chronicles:
    def __init__(self, store: Store) -> None:
        self._store = store
        # By their text, the pages that the last change wrote. Parsing one again would slow every tap.
        self._written: dict[str, Entries] = {}
        # The last answer of `pages`, with its campaign and the store's generation.
        self._listed: tuple[object, dict[str, str]] = None, {}

    def pages(self, campaign: str) -> dict[str, str]:
        """Their texts in order, by the id that each starts from."""
        if self._listed[0] != (wanted := (campaign, self._store.generation)):
            self._listed = wanted, pages_of(campaign, self._store.texts)
        return self._listed[1]

    def words(self, campaign: str) -> Entries:
        """The GM's lines and the ends of chapters, which need no unpacking."""
        return dict(sorted(self.newest_words(campaign)))

    def newest_words(self, campaign: str) -> Iterator[tuple[str, str]]:
        """Each with its id, from the last backwards."""
        for page in reversed(self.pages(campaign).values()):
            words = pages.words_in(self._written[page]) if page in self._written else _words_on(page)
            yield from sorted(words.items(), reverse=True)

    def pages_between(self, campaign: str, after: str, until: str) -> tuple[str, ...]:
        """With one more before them, in which a tab that had no room may have left an entry."""
        held = self.pages(campaign)
        first, stop = (bisect_right(list(held), id) for id in (after, until))
        return tuple(held.values())[max(0, first - 2) : stop]

    def newest(self, campaign: str) -> Iterator[str]:
        """The entries from the last backwards. A page that cannot be read is passed over."""
        for page in reversed(self.pages(campaign).values()):
            yield from filterfalse(pages.is_deleted, reversed((self._read(page) or {}).values()))

    def entry(self, campaign: str, id: str) -> str | None:
        return self.entries(campaign, [id])[id]

    def entries(self, campaign: str, ids: Iterable[str]) -> dict[str, str | None]:
        found = self.as_stored(campaign, ids)
        return {id: None if text and pages.is_deleted(text) else text for id, text in found.items()}

    def as_stored(self, campaign: str, ids: Iterable[str]) -> dict[str, str | None]:
        """With the stub that a removed entry leaves."""
        held = self.pages(campaign)
        starts = list(held)
        return {id: (self._read(held.get(_start_for(id, starts))) or {}).get(id) for id in ids}

    def next_id(self, campaign: str, now: int, random: int, before: str = LAST) -> str:
        """For an entry after all that are there, or after all that come `before` that one."""
        held = {start: page for start, page in self.pages(campaign).items() if start < before}
        start = max(held, default=FIRST_PAGE)
        last = max((id for id in self._read(held.get(start)) or () if id < before), default=start)
        return max(after(last, random), _id(now * _GAP, random)) if before == LAST else after(last, random, 1)

    def writes_for(self, changes: Changes, *, for_good: bool) -> dict[str, str | None]:
        """A change `for_good` is an edit, which other devices will take. An import and its Undo are none."""
        writes: dict[str, str | None] = {}
        written: dict[str, Entries] = {}
        for campaign, entries in changes.items():
            held, by_page = self.pages(campaign), dict[str, dict[str, str | None]]()
            starts = list(held)
            for id, text in entries.items():
                by_page.setdefault(_start_for(id, starts), {})[id] = text
            for start, changed in by_page.items():
                key, old = page_key(campaign, start), self._read(held.get(start))
                if old is None:
                    writes[aside_key(key, held[start])] = held[start]
                if for_good:
                    changed = {
                        id: pages.after_edit(id, (old or {}).get(id), new) for id, new in changed.items()
                    }
                writes[key] = None
                kept = {id: text for id, text in {**(old or {}), **changed}.items() if text}
                for number, page in enumerate(pages.split_into_pages(kept)):
                    pack = pages.is_full(page) or start < max(starts, default=FIRST_PAGE)
                    text = held[start] if page == old else pages.write(page, pack=pack)
                    writes[page_key(campaign, min(page)) if number else key], written[text] = text, page
        self._written = written or self._written
        return {key: text for key, text in writes.items() if text != self._store.texts.get(key)}

    def in_place_of(self, campaign: str, starts: Iterable[str], entries: Entries) -> dict[str, str | None]:
        """The writes that replace the chronicle's first pages with these entries."""
        writes: dict[str, str | None] = {page_key(campaign, start): None for start in starts}
        for number, page in enumerate(pages.split_into_pages(entries)):
            writes[page_key(campaign, min(page) if number else FIRST_PAGE)] = pages.write(page, pack=True)
        return writes

    def _read(self, page: str | None) -> Entries | None:
        """None for a page that cannot be read."""
        return {} if page is None else self._written.get(page) or _entries_on(page)


def _start_for(id: str, starts: list[str]) -> str:
    place = bisect_right(starts, id)
    return starts[place - 1] if place else FIRST_PAGE
