"""The stored records of shared tables. They lie outside a campaign's own, so that no Undo reaches them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from secondwind.files.errors import Unreadable
from secondwind.files.keys import SHARED
from secondwind.files.post import sync_records
from secondwind.files.post.sync_records import Host, Member, Membership, T, Tie
from secondwind.storage.store import Store

_NAMES = {Host: "host", Membership: "phone"}


def tag_of(key: str) -> str:
    """A device in a storage key or a topic, from its public key."""
    return key[:16]


def record_key(campaign: str, tie: Tie) -> str:
    return f"{SHARED}{campaign}:{_NAMES.get(type(tie)) or tag_of(tie.key)}"


class Ties:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[str, tuple[str, Tie | None]] = {}

    def host(self, campaign: str) -> Host | None:
        return self._get(f"{SHARED}{campaign}:{_NAMES[Host]}", Host)

    def membership(self, campaign: str) -> Membership | None:
        return self._get(f"{SHARED}{campaign}:{_NAMES[Membership]}", Membership)

    def members(self, campaign: str) -> list[Member]:
        keys = sorted(key for key in self._store.texts if key.startswith(f"{SHARED}{campaign}:"))
        return list(filter(None, (self._get(key, Member) for key in keys)))

    def writes(self, campaign: str, *changed: Tie) -> dict[str, str]:
        """A long character that a device only asks to bring is kept in this tab's memory, and not stored."""
        writes = {}
        for tie in changed:
            key = record_key(campaign, tie)
            if isinstance(tie, Member) and tie.brought and not sync_records.is_small(tie):
                writes[key] = sync_records.text_of(replace(tie, brought={}))
            else:
                writes[key] = sync_records.text_of(tie)
            self._read[key] = writes[key], tie
        return writes

    def _get(self, key: str, kind: type[T]) -> T | None:
        """One that cannot be read counts as missing. It holds nothing that anyone typed."""
        if (text := self._store.texts.get(key)) is None:
            return None
        if key not in self._read or self._read[key][0] != text:
            self._read[key] = text, None
            with suppress(Unreadable):
                self._read[key] = text, sync_records.tie_in(text)
        tie: Any = self._read[key][1]
        return tie if isinstance(tie, kind) else None
