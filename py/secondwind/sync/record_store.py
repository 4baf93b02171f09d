"""The stored records of shared tables. They lie outside a campaign's own, so that no Undo reaches them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from secondwind.files.errors import Unreadable
from secondwind.files.keys import SHARED
from secondwind.storage.store import Store
from secondwind.sync.protocol import records
from secondwind.sync.protocol.records import Host, Member, Membership, SyncRecord, T

_NAMES = {Host: "host", Membership: "phone"}


def tag_of(key: str) -> str:
    """A device in a storage key or a topic, from its public key."""
    return key[:16]


def record_key(campaign: str, record: SyncRecord) -> str:
    return f"{SHARED}{campaign}:{_NAMES.get(type(record)) or tag_of(record.key)}"


class RecordStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[str, tuple[str, SyncRecord | None]] = {}

    def host(self, campaign: str) -> Host | None:
        return self._get(f"{SHARED}{campaign}:{_NAMES[Host]}", Host)

    def membership(self, campaign: str) -> Membership | None:
        return self._get(f"{SHARED}{campaign}:{_NAMES[Membership]}", Membership)

    def members(self, campaign: str) -> list[Member]:
        keys = sorted(key for key in self._store.texts if key.startswith(f"{SHARED}{campaign}:"))
        return list(filter(None, (self._get(key, Member) for key in keys)))

    def writes(self, campaign: str, *changed: SyncRecord) -> dict[str, str]:
        """A long character that a device only asks to bring is kept in this tab's memory, and not stored."""
        writes = {}
        for record in changed:
            key = record_key(campaign, record)
            if isinstance(record, Member) and record.brought and not records.is_small(record):
                writes[key] = records.text_of(replace(record, brought={}))
            else:
                writes[key] = records.text_of(record)
            self._read[key] = writes[key], record
        return writes

    def _get(self, key: str, kind: type[T]) -> T | None:
        """One that cannot be read counts as missing. It holds nothing that anyone typed."""
        if (text := self._store.texts.get(key)) is None:
            return None
        if key not in self._read or self._read[key][0] != text:
            self._read[key] = text, None
            with suppress(Unreadable):
                self._read[key] = text, records.record_in(text)
        record: Any = self._read[key][1]
        return record if isinstance(record, kind) else None
