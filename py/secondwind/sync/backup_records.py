"""Restoring the records of shared tables from a backup."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from secondwind.app.state import App
from secondwind.files.errors import Unreadable
from secondwind.files.keys import owner_of
from secondwind.sync.merging.table_sync import unseated
from secondwind.sync.protocol.records import Host, Member, Membership, SyncRecord, record_in
from secondwind.sync.record_store import RecordStore, record_key


def writes(
    app: App, records: RecordStore, held: Mapping[str, str], campaigns: Iterable[str], *, replacing: bool
) -> dict[str, str]:
    """What is here is never overwritten, since it knows of later moves and of devices since removed.

    The phones may be ahead of a table that comes from a backup, so each must be admitted again.
    """
    found = dict[str, str]()
    for id in campaigns:
        theirs, host = _records_of(id, held), records.host(id)
        another_table = host and any(isinstance(each, Host) and each.key != host.key for each in theirs)
        new = [each for each in theirs if record_key(id, each) not in app.store.texts and not another_table]
        members = [_without_ruled_moves(each, theirs) for each in records.members(id) * replacing]
        found |= records.writes(id, *(_restored(app, each) for each in (*new, *members)))
    return found


def _records_of(campaign: str, held: Mapping[str, str]) -> list[SyncRecord]:
    found = []
    for key, text in held.items():
        with suppress(Unreadable):
            found += [record_in(text)] if owner_of(key) == campaign else []
    return found


def _without_ruled_moves(member: Member, backup: list[SyncRecord]) -> Member:
    """An undone ruling makes its moves wait again, but a backup from before the Undo has them made."""
    then = next((each for each in backup if isinstance(each, Member) and each.key == member.key), member)
    waiting = (m for m in member.held if m in then.held or m.number > then.applied.get(m.writer, 0))
    return replace(member, held=tuple(waiting))


def _restored(app: App, record: SyncRecord) -> SyncRecord:
    if isinstance(record, Membership):
        return replace(record, writer=app.new_id())
    return unseated(record) if isinstance(record, Member) else replace(record, dormant=True)
