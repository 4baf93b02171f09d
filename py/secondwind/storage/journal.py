"""Several writes as one, in a storage that has no transactions.

Readers lay the journal over the records, so one write of it switches from the state before to the state
after. A tap that changes several records writes only the journal, as patches, and `flush` later moves them
into the records. New records are written in place while the journal hides them, and so need no room for a
second copy.
"""

from collections.abc import Mapping
from contextlib import suppress

from secondwind.files import journal_format, json_text
from secondwind.files.keys import CHRONICLE, JOURNAL, OLD_JOURNAL, SCREEN, STEPS, USER_DATA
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
        # Writes that are in the journal, but not yet under their own keys.
        self._pending: Writes = {}
        # What is under each key, and the journal's entry for a write, with the text that it was made for.
        self._stored: dict[str, str] = {}
        self._entries: dict[str, tuple[str | None, str]] = {}

    def read(self) -> None:
        everything = self._storage.everything()
        self._pending = journal_format.pending_writes(everything)
        self._stored, self._entries = everything, {}
        overlaid = {**everything, **self._pending}
        self.records = {key: text for key, text in overlaid.items() if text and key.startswith(USER_DATA)}
        self.steps = {key: text for key, text in everything.items() if key.startswith(STEPS)}

    @property
    def stale(self) -> bool:
        """Another tab has written the journal, and may have died before it could say so."""
        return self._storage.get(JOURNAL) != self._stored.get(JOURNAL)

    @property
    def length(self) -> int:
        return len(self._stored.get(JOURNAL, ""))

    def write(self, writes: Writes) -> None:
        """All of them or, raising `CannotStore`, none."""
        if not self._add_to_journal(writes):
            self._write_through(writes)
        for key, text in writes.items():
            if text is None:
                self.records.pop(key, None)
            else:
                self.records[key] = text

    def _add_to_journal(self, writes: Writes) -> bool:
        """Whether that was enough. It is for what a tap writes: changed records, and new chronicle pages."""
        usual = (text and (key in self.records or key.startswith(CHRONICLE)) for key, text in writes.items())
        if self._is_one_write(writes) or not all(usual):
            return False
        with suppress(CannotStore):
            self._write_journal({**self._pending, **writes})
            return True
        return False

    def _write_through(self, writes: Writes) -> None:
        self.flush()
        if self._is_one_write(writes):
            return self._store(writes)
        added, others = self._split(writes)
        try:
            if added:
                self._write_journal({**self._pending, **dict.fromkeys(added)}, self._hiding(added))
                self._store(added)
            self._write_journal(others)
        finally:
            self.flush()

    def room_needed(self, writes: Writes) -> int:
        """The most free characters that `write` wants at any moment."""
        self.flush()
        growth = sum(
            max(0, len(text) - len(self.records[key])) if key in self.records else size_of(key, text)
            for key, text in writes.items()
            if text
        )
        if self._is_one_write(writes):
            return growth
        added, others = self._split(writes)
        return growth + size_of(JOURNAL, max(self._hiding(added), self._text_for(others), key=len))

    def room(self, wanted: int) -> int:
        """How much of `wanted` is free. Browsers do not say, so this tries, under the cached screen's key."""
        self.flush()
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
        return self._text_for({**self._pending, **dict.fromkeys(added)})

    def _text_for(self, pending: Writes) -> str:
        for key, text in pending.items():
            if key not in self._entries or self._entries[key][0] != text:
                self._entries[key] = text, journal_format.entry(key, self._stored.get(key), text)
        patches = "{" + ",".join(self._entries[key][1] for key in pending) + "}"
        # Patches have many commas, and the reader has a limit.
        too_many = len(patches) > json_text.MOST_PUNCTUATION and json_text.too_complex(patches)
        return json_text.write(pending) if too_many else patches

    def _write_journal(self, pending: Writes, text: str = "") -> None:
        if pending:
            self._store({JOURNAL: text or self._text_for(pending)})
        # The old journal must never be left by itself, as it would then count over later writes.
        going = (OLD_JOURNAL,) if pending else (OLD_JOURNAL, JOURNAL)
        self._store({key: None for key in going if key in self._stored})
        self._pending = pending

    def flush(self) -> None:
        """Makes the pending writes. Any that has no room stays in the journal, and still counts."""
        while JOURNAL in self._stored or OLD_JOURNAL in self._stored:
            left = dict(self._pending)
            for key in sorted(left, key=lambda key: left[key] is not None):
                with suppress(CannotStore):
                    self._store({key: left[key]})
                    del left[key]
            if left and left == self._pending:
                return
            try:
                # A shorter journal may leave room for the rest.
                self._write_journal(left)
            except CannotStore:
                return

    def _store(self, writes: Writes) -> None:
        for key, text in writes.items():
            if text is None:
                self._storage.remove(key)
                self._stored.pop(key, None)
            else:
                self._storage.set(key, text)
                self._stored[key] = text
            self._entries.pop(key, None)
