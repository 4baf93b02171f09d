"""Stored records as raw text. A change is stored whole or, while there is no room, waits whole in memory."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from secondwind.files import json_text
from secondwind.files.keys import ASIDE, DELETED, RULES, STORE_INFO, mentions_rules, step_number
from secondwind.files.records import digest
from secondwind.storage.backend import CannotStore, Storage
from secondwind.storage.deleted import expendable
from secondwind.storage.journal import Journal, Writes, size_of
from secondwind.storage.store_info import StoreInfo, read_store_info
from secondwind.storage.tab_conflicts import merge_other_tab

_Batch = dict[str, str | None]


def aside_key(key: str, text: str) -> str:
    return f"{ASIDE}{key}:{digest(text)}"


def _in_ascii(writes: Writes) -> _Batch:
    """What is set aside stays as it was found."""
    return {
        key: text and (text if key.startswith(ASIDE) else json_text.escape_unicode(text))
        for key, text in writes.items()
    }


class Store:
    """`texts` is the stored records, overlaid with the changes that wait. No work is dropped to make room."""

    def __init__(self, storage: Storage) -> None:
        self._storage, self._journal = storage, Journal(storage)
        self.texts: dict[str, str] = {}
        self.info = StoreInfo()
        self._info_text: str | None = None
        # No two of them touch the same record. Each holds the rule sets that its records name.
        self._waiting: list[_Batch] = []
        # The keys under which this tab has set aside unsaved work that clashed with another tab's.
        self.tab_conflicts: list[str] = []
        # The undo steps that this tab has removed to make room, until their stack takes them.
        self.evicted_steps: dict[str, str] = {}
        # It rises whenever `texts` may have changed.
        self.generation = 0
        self.reload()

    @property
    def unsaved(self) -> list[str]:
        return [key for change in self._waiting for key in self._still_to_write(change)]

    @property
    def held(self) -> list[tuple[str, str]]:
        """Every record, both as it is stored and as it will be once there is room."""
        return [*self.texts.items(), *(self._journal.records.items() if self._waiting else ())]

    @property
    def steps(self) -> dict[str, str]:
        return self._journal.steps

    def set_evicting_steps(self, key: str, text: str) -> None:
        """Stores what is not a record, evicting old undo steps if need be. It may raise `CannotStore`."""
        while True:
            with suppress(CannotStore):
                return self._storage.set(key, text)
            if not self._evict_steps(size_of(key, text)):
                raise CannotStore

    def keep_step(self, key: str, text: str) -> None:
        self.set_evicting_steps(key, text)
        self.steps[key] = text

    def drop_step(self, key: str) -> None:
        self.evicted_steps.pop(key, None)
        if self.steps.pop(key, None) is not None:
            self._storage.remove(key)

    def has_room(self, writes: Writes, margin: int) -> bool:
        """Whether all of it would stay, even once the changes that wait are stored."""
        stored, change = self._journal.records, _Batch()
        for each in (*map(self._still_to_write, self._waiting), _in_ascii(writes)):
            change |= each
        growth = sum(size_of(key, text) for key, text in change.items() if text) - self._size(change)
        spare = self._size(key for keys in expendable(stored, change) for key in keys if key not in change)
        return not self._shortfall(growth + margin - spare)

    def reload(self) -> None:
        before = self._journal.records
        self._info_text = self._storage.get(STORE_INFO)
        self.info = read_store_info(self._info_text)
        self._journal.read()
        for change in self._waiting:
            for key, mine in merge_other_tab(change, before, self._journal.records).items():
                change[aside_key(key, mine)] = mine
                self.tab_conflicts.append(aside_key(key, mine))
        self._refresh()

    def sync(self) -> None:
        """Catches up with other tabs. Every save begins by changing `info`, so two reads tell.

        There is no lock: actions are synchronous and Web Locks are not, and a clash takes two tabs that save
        within milliseconds of each other.
        """
        if self._storage.get(STORE_INFO) != self._info_text or self._journal.stale:
            self.reload()

    def flush(self, if_longer_than: int = 0) -> None:
        """Moves the journal's patches into the records. That changes nothing that a reader sees."""
        if self._journal.length > if_longer_than:
            self.sync()
            self._journal.flush()

    def save_info(self, info: StoreInfo) -> None:
        self.info = replace(info, revision=info.revision + 1)
        padded = str(self.info)
        for text in (padded, padded.rstrip()):
            with suppress(CannotStore):
                self._storage.set(STORE_INFO, text)
                self._info_text = text
                return

    def commit(self, writes: Writes, info: StoreInfo | None = None) -> None:
        """One change. Those that wait are tried again, as it may have made room."""
        self.save_info(info or self.info)
        none_waiting, change = not self._waiting, self._with_waiting(_in_ascii(writes))
        if not (none_waiting and self._write(self._still_to_write(change))):
            self._waiting.append(change)
            self._retry_waiting()
        self._refresh()

    def rewrite(self, key: str, text: str) -> None:
        """Stores a record in a newer form. With no room, the old form simply stays."""
        self.save_info(self.info)
        writes = _in_ascii({key: text})
        if not self._write(writes) and not self._shortfall(self._journal.room_needed(writes)):
            self._write(writes)
        self._refresh()

    def _retry_waiting(self) -> None:
        for change in self._waiting[::-1]:
            if self._write_making_room(change):
                self._waiting.remove(change)
                return self._retry_waiting()
        return None

    def _with_waiting(self, writes: Writes) -> _Batch:
        """`writes`, with the waiting changes that it builds on. A deletion builds on none."""
        joined: _Batch = {}
        for earlier in list(self._waiting):
            for key in earlier.keys() & writes.keys():
                if writes[key] is None:
                    del earlier[key]
            if any(key in earlier and not key.startswith(RULES) for key in writes):
                joined |= earlier
                self._waiting.remove(earlier)
        return joined | dict(writes)

    def _still_to_write(self, change: _Batch) -> _Batch:
        """Without what is stored already, or a rule set that a later keystroke has replaced."""
        stored = self._journal.records
        records = [text for key, text in change.items() if text and not key.startswith(RULES)]

        def wanted(key: str, text: str | None) -> bool:
            return not (text and key.startswith(RULES)) or any(mentions_rules(each, key) for each in records)

        return {key: text for key, text in change.items() if stored.get(key) != text and wanted(key, text)}

    def _write_making_room(self, change: _Batch) -> bool:
        """What is recently deleted is kept only while there is room, so it gives way to everything else."""
        writes = self._still_to_write(change)
        needed = {key: text for key, text in writes.items() if not (text and key.startswith(DELETED))}
        if not self._make_room(needed, change) or not self._write(needed):
            return False
        # A campaign sorts before its characters, and so gets room first. Its chronicle depends on it.
        for key in sorted(writes.keys() - needed.keys()):
            if self._make_room({key: writes[key]}, change):
                self._write({key: writes[key]})
        return True

    def _write(self, writes: Writes) -> bool:
        try:
            self._journal.write(writes)
        except CannotStore:
            return False
        return True

    def _make_room(self, writes: Writes, change: _Batch) -> bool:
        """The oldest deleted records go first, and none goes unless that will be enough."""
        short, going = self._shortfall(self._journal.room_needed(writes)), []
        for keys in expendable(self._journal.records, change) if short else ():
            going += keys
            short -= self._size(keys)
            if short <= 0:
                break
        return short <= 0 and all(self._write({key: None}) for key in going)

    def _size(self, keys: Iterable[str]) -> int:
        stored = self._journal.records
        return sum(size_of(key, stored[key]) for key in keys if key in stored)

    def _shortfall(self, wanted: int) -> int:
        """How much of that room is lacking, once undo steps have given way."""
        short = wanted - self._journal.room(wanted) if wanted > 0 else 0
        while short and self._evict_steps(short):
            short = wanted - self._journal.room(wanted)
        return short

    def _evict_steps(self, wanted: int) -> bool:
        """The oldest, for about that much room. False if there are none."""
        steps = sorted(self.steps.items(), key=lambda each: step_number(each[0]))
        for key, text in steps:
            self.drop_step(key)
            self.evicted_steps[key] = text
            if (wanted := wanted - size_of(key, text)) <= 0:
                break
        return bool(steps)

    def _refresh(self) -> None:
        self.generation += 1
        self._waiting = [change for change in self._waiting if self._still_to_write(change)]
        self.texts = self._journal.records
        for change in self._waiting:
            writes = self._still_to_write(change)
            for key in [key for key in change if key not in writes and key not in self._journal.records]:
                del change[key]
            self.texts = {key: text for key, text in {**self.texts, **writes}.items() if text}


class EvictingStorage:
    """Storage for what is not a record, such as a half-typed form. Undo steps are evicted for it too."""

    def __init__(self, storage: Storage, store: Store) -> None:
        self.get, self.remove, self.everything = storage.get, storage.remove, storage.everything
        self.set = store.set_evicting_steps
