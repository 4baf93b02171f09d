"""The stored records of shared tables. They lie outside a campaign's own, so that no Undo reaches them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from secondwind.app.state import App
from secondwind.files.errors import Unreadable
from secondwind.files.keys import SHARED, owner_of
from secondwind.sync.protocol import records
from secondwind.sync.protocol.records import Host, Member, Membership, SyncRecord, T

_NAMES = {Host: "host", Membership: "phone"}


def tag_of(key: str) -> str:
    """A device in a storage key or a topic, from its public key."""
    return key[:16]


def record_key(campaign: str, record: SyncRecord) -> str:
    return f"{SHARED}{campaign}:{_NAMES.get(type(record)) or tag_of(record.key)}"


class RecordStore:
    def __init__(self, app: App) -> None:
        self._app = app
        self._read: dict[str, tuple[str, SyncRecord | None]] = {}

    def host(self, campaign: str) -> Host | None:
        return self._get(f"{SHARED}{campaign}:{_NAMES[Host]}", Host)

    def membership(self, campaign: str) -> Membership | None:
        return self._get(f"{SHARED}{campaign}:{_NAMES[Membership]}", Membership)

    def members(self, campaign: str) -> list[Member]:
        keys = sorted(key for key in self._app.store.texts if key.startswith(f"{SHARED}{campaign}:"))
        return list(filter(None, (self._get(key, Member) for key in keys)))

    def writes(self, campaign: str, *changed: SyncRecord) -> dict[str, str]:
        """A long character that a device only asks to bring is kept in this tab's memory, and not stored."""
        writes = {}
        for record in changed:
            key = record_key(campaign, record)
            too_long = isinstance(record, Member) and record.brought and not records.is_small(record)
            writes[key] = records.text_of(record.copy_with(brought={}) if too_long else record)
            self._read[key] = writes[key], record
        return writes

    def restore(
        self, held: Mapping[str, str], campaigns: Iterable[str], *, replacing: bool
    ) -> dict[str, str]:
        """What is here is never overwritten, since it knows of later moves and of devices since removed.

        The phones may be ahead of a table that comes from a backup, so each must be admitted again.
        """
        writes, texts = dict[str, str](), self._app.store.texts
        for id in campaigns:
            theirs, host = _records_of(id, held), self.host(id)
            another_table = host and any(isinstance(each, Host) and each.key != host.key for each in theirs)
            new = [each for each in theirs if record_key(id, each) not in texts and not another_table]
            members = [_without_ruled_moves(each, theirs) for each in self.members(id) if replacing]
            writes |= self.writes(id, *map(self._restored, (*new, *members)))
        return writes

    def _restored(self, record: SyncRecord) -> SyncRecord:
        if isinstance(record, Membership):
            return replace(record, writer=self._app.new_id())
        return record.unseated() if isinstance(record, Member) else replace(record, dormant=True)

    def _get(self, key: str, kind: type[T]) -> T | None:
        """One that cannot be read counts as missing. It holds nothing that anyone typed."""
        if (text := self._app.store.texts.get(key)) is None:
            return None
        if key not in self._read or self._read[key][0] != text:
            self._read[key] = text, None
            with suppress(Unreadable):
                self._read[key] = text, records.record_in(text)
        record = self._read[key][1]
        return record if isinstance(record, kind) else None


def _records_of(campaign: str, held: Mapping[str, str]) -> list[SyncRecord]:
    found = []
    for key, text in held.items():
        with suppress(Unreadable):
            found += [records.record_in(text)] if owner_of(key) == campaign else []
    return found


def _without_ruled_moves(member: Member, backup: list[SyncRecord]) -> Member:
    """An undone ruling makes its moves wait again, but a backup from before the Undo has them made."""
    then = next((each for each in backup if isinstance(each, Member) and each.key == member.key), member)
    waiting = (m for m in member.held if m in then.held or m.number > then.applied.get(m.writer, 0))
    return replace(member, held=tuple(waiting))
