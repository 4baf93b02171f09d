"""Several writes as one, in a storage that has no transactions.

Readers lay the journal over the records, so one write of it switches from the state before to the state
after. New records are written in place while the journal hides them, and so need no room for a second copy.
"""

from collections.abc import Mapping
from contextlib import suppress

from secondwind.files import json_text
from secondwind.files.keys import JOURNAL, SCREEN, STEPS, USER_DATA, journal_writes
from secondwind.storage.backend import CannotStore, Storage

# None deletes.
Writes = Mapping[str, str | None]

# What the browser's prefix adds to each key.
_PREFIX_LENGTH = 12


def size_of(key: str, text: str) -> int:
    return _PREFIX_LENGTH + len(key) + len(text)


class Journal:
    """`records` is what the storage holds, with the journal laid over it. Undo's `steps` lie outside it."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.records: dict[str, str] = {}
        self.steps: dict[str, str] = {}
        self._text: str | None = None
        # Writes that are in the journal, but not yet under their own keys.
        self._pending: Writes = {}

    def read(self) -> None:
        everything = self._storage.everything()
        self._text = everything.get(JOURNAL)
        self._pending = journal_writes(self._text, everything)
        overlaid = {**everything, **self._pending}
        self.records = {key: text for key, text in overlaid.items() if text and key.startswith(USER_DATA)}
        self.steps = {key: text for key, text in everything.items() if key.startswith(STEPS)}

    @property
    def stale(self) -> bool:
        """Another tab has written a journal, and may have died before it could say so."""
        return self._storage.get(JOURNAL) != self._text

    def write(self, writes: Writes) -> None:
        """All of them or, raising `CannotStore`, none."""
        self._flush()
        if self._is_one_write(writes):
            self._store(writes)
        else:
            added, others = self._split(writes)
            try:
                if added:
                    self._write_journal({**self._pending, **dict.fromkeys(added)}, self._hiding(added))
                    self._store(added)
                self._write_journal(others)
            finally:
                self._flush()
        for key, text in writes.items():
            if text is None:
                self.records.pop(key, None)
            else:
                self.records[key] = text

    def room_needed(self, writes: Writes) -> int:
        """The most free characters that `write` wants at any moment."""
        growth = sum(
            max(0, len(text) - len(self.records[key])) if key in self.records else size_of(key, text)
            for key, text in writes.items()
            if text
        )
        if self._is_one_write(writes):
            return growth
        added, others = self._split(writes)
        return growth + size_of(JOURNAL, max(self._hiding(added), json_text.write(others), key=len))

    def room(self, wanted: int) -> int:
        """How much of `wanted` is free. Browsers do not say, so this tries, under the cached screen's key."""
        fits, too_much, size = 0, wanted + 1, wanted
        while too_much - fits > 1:
            self._storage.remove(SCREEN)
            try:
                self._storage.set(SCREEN, " " * (size - size_of(SCREEN, "")))
                fits = size
            except CannotStore:
                too_much = size
            size = (fits + too_much) // 2
        self._storage.remove(SCREEN)
        return fits

    def _is_one_write(self, writes: Writes) -> bool:
        return len(writes) <= 1 and not writes.keys() & self._pending.keys()

    def _split(self, writes: Writes) -> tuple[Writes, Writes]:
        """The new records, and what must go through the journal."""
        added = {
            key: text for key, text in writes.items() if key not in self.records and key not in self._pending
        }
        return added, {**self._pending, **{key: text for key, text in writes.items() if key not in added}}

    def _hiding(self, added: Writes) -> str:
        """A journal that hides the new records. If the old are fewer it lists those, so a backup fits."""
        if len(self.records) < len(added) and not self._pending:
            return json_text.write({"only": list(self.records)})
        return json_text.write({**self._pending, **dict.fromkeys(added)})

    def _write_journal(self, pending: Writes, text: str = "") -> None:
        written = (text or json_text.write(pending)) if pending else None
        self._store({JOURNAL: written})
        self._text, self._pending = written, pending

    def _flush(self) -> None:
        """Makes the pending writes. Any that has no room stays in the journal, and still counts."""
        while self._text is not None:
            left = dict(self._pending)
            for key in sorted(left, key=lambda key: left[key] is not None):
                with suppress(CannotStore):
                    self._store({key: left[key]})
                    del left[key]
            if left and left == self._pending:
                return
            # A shorter journal may leave room for the rest.
            self._write_journal(left)

    def _store(self, writes: Writes) -> None:
        for key, text in writes.items():
            if text is None:
                self._storage.remove(key)
            else:
                self._storage.set(key, text)
