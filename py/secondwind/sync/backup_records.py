"""The records of shared tables in a backup, meeting those that are here."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from secondwind.app.state import App
from secondwind.files.errors import Unreadable
from secondwind.files.keys import owner_of
from secondwind.files.post.sync_records import Host, Member, Membership, Tie, tie_in
from secondwind.sync.merging.table_side import asking_again
from secondwind.sync.stored import Ties, record_key


def writes(
    app: App, ties: Ties, held: Mapping[str, str], campaigns: Iterable[str], *, replacing: bool
) -> dict[str, str]:
    """What is here is never overwritten, since it knows of later moves and of devices since removed.

    The phones may be ahead of a table that comes from a backup, so each must be admitted again.
    """
    found = dict[str, str]()
    for id in campaigns:
        theirs, host = _ties_of(id, held), ties.host(id)
        another_table = host and any(isinstance(each, Host) and each.key != host.key for each in theirs)
        new = [each for each in theirs if record_key(id, each) not in app.store.texts and not another_table]
        found |= ties.writes(id, *(_restored(app, each) for each in (*new, *ties.members(id) * replacing)))
    return found


def _ties_of(campaign: str, held: Mapping[str, str]) -> list[Tie]:
    found = []
    for key, text in held.items():
        with suppress(Unreadable):
            found += [tie_in(text)] if owner_of(key) == campaign else []
    return found


def _restored(app: App, tie: Tie) -> Tie:
    if isinstance(tie, Membership):
        return replace(tie, writer=app.new_id())
    return asking_again(tie) if isinstance(tie, Member) else replace(tie, dormant=True)
