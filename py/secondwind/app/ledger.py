"""Stored records as raw text: written all together or not at all, and kept in memory when they cannot be."""

from collections.abc import Mapping
from contextlib import suppress

from secondwind.app.ports import CannotStore, Storage
from secondwind.files import json_text
from secondwind.files.keys import ASIDE, HEAD, JOURNAL, RECORDS, RULES, journalled
from secondwind.files.records import digest

_PROBE = "probe"
_KEY_LENGTH = 50

Writes = Mapping[str, str | None]


def aside_key(key: str, text: str) -> str:
    return f"{ASIDE}{key}:{digest(text)}"


class Ledger:
    """`texts` is what this tab takes to be true: the stored records, under whatever is still unsaved."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.texts: dict[str, str] = {}
        # Key -> the stored text that an unsaved change is to replace.
        self.unsaved: dict[str, str | None] = {}
        self.head: str | None = None
        self._journal: Writes = {}
        self.reload()

    def reload(self) -> None:
        everything = self.storage.everything()
        self.head, self._journal = everything.get(HEAD), journalled(everything.get(JOURNAL))
        stored = {**everything, **self._journal}
        mine, self.texts = self.texts, {k: v for k, v in stored.items() if v and k.startswith(RECORDS)}
        for key, replaced in list(self.unsaved.items()):
            text = mine.get(key)
            if stored.get(key) == replaced:
                self._put(key, text)
                continue
            # Another tab saved this record first. Neither version may overwrite the other.
            del self.unsaved[key]
            if text and text != stored.get(key):
                self._change(aside_key(key, text), text)

    def sync(self) -> None:
        """Catch up with other tabs. Every save changes the head, so one read tells whether any has saved."""
        if self.storage.get(HEAD) != self.head:
            self.reload()

    def commit(self, writes: Writes) -> bool:
        """Whether everything is now stored. New records are written in the order given."""
        alone = bool(self.unsaved) and not self._lean_on_the_unsaved(writes)
        for key, text in writes.items():
            self._change(key, text)
        if self._flush(list(self.unsaved)):
            return True
        if alone:
            # One record that is too big must not hold back every later tap.
            self._flush(list(writes))
        return False

    def would_fit(self, freed: int) -> bool:
        """Whether the unsaved records would be stored, were so many characters of text freed."""
        sizes = [(len(self.texts.get(key, "")), len(old or "")) for key, old in self.unsaved.items()]
        edits = [new for new, old in sizes if old]
        needed = sum(new - old + _KEY_LENGTH for new, old in sizes) + (sum(edits) if len(edits) > 1 else 0)
        try:
            self.storage.set(_PROBE, " " * (needed - freed))
        except CannotStore:
            return False
        self.storage.remove(_PROBE)
        return True

    def write_head(self, text: str) -> None:
        with suppress(CannotStore):
            self.storage.set(HEAD, text)
            self.head = text

    def shrink(self, key: str, text: str) -> None:
        """Replace a record by a shorter form of itself, which needs no room and no journal."""
        if key in self.unsaved:
            self.texts[key] = text
        elif key not in self._journal:
            with suppress(CannotStore):
                self.storage.set(key, text)
                self.texts[key] = text

    def _put(self, key: str, text: str | None) -> None:
        if text is None:
            self.texts.pop(key, None)
        else:
            self.texts[key] = text

    def _change(self, key: str, text: str | None) -> None:
        self.unsaved.setdefault(key, self.texts.get(key))
        self._put(key, text)

    def _lean_on_the_unsaved(self, writes: Writes) -> bool:
        rules = [key.removeprefix(RULES) for key in self.unsaved if key.startswith(RULES)]
        mentioned = any(mark in text for mark in rules for text in writes.values() if text)
        return mentioned or any(key in self.unsaved for key in writes)

    def _flush(self, keys: list[str]) -> bool:
        """All of these unsaved records, or none."""
        # Deleting and adding need no journal, as each leaves a sound table. Deleting first makes room.
        direct = [key for key in keys if key not in self._journal]
        deleted = [key for key in direct if key not in self.texts]
        added = [key for key in direct if key in self.texts and self.unsaved[key] is None]
        done: dict[str, str | None] = {}
        try:
            for key in (*deleted, *added):
                self._store({key: self.texts.get(key)})
                done[key] = self.unsaved[key]
            edits = {key: self.texts.get(key) for key in keys if key not in done}
            if len(edits) > 1 or (edits and self._journal):
                self._through_journal({**self._journal, **edits})
            else:
                self._store(edits)
        except CannotStore:
            with suppress(CannotStore):
                self._store(dict(reversed(done.items())))
            return False
        for key in keys:
            del self.unsaved[key]
        return True

    def _through_journal(self, writes: Writes) -> None:
        """The one write of the journal is the commit. Readers lay it over the records until it is gone."""
        self.storage.set(JOURNAL, json_text.write(writes))
        self._journal = writes
        with suppress(CannotStore):
            self._store(writes)
            self.storage.remove(JOURNAL)
            self._journal = {}

    def _store(self, writes: Writes) -> None:
        for key, text in writes.items():
            if text is None:
                self.storage.remove(key)
            else:
                self.storage.set(key, text)
