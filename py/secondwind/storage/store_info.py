"""The stored record about the storage itself: its revision, and when it was last backed up."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import field

from secondwind.core.record import Record
from secondwind.files import codec, json_text
from secondwind.files.errors import Unreadable

_WEEK = 7 * 24 * 60 * 60
_CHANGES_WORTH_A_BACKUP = 25
_PADDED_TO = 200


class StoreInfo(Record):
    """Times are real ones, in seconds since 1970. 0 is never."""

    revision: int = 0
    changes: int = 0
    backed_up: int = 0
    reminded: int = 0
    # The ids of the exports that were imported from saved pages.
    taken: tuple[str, ...] = ()
    # By campaign id, the fingerprint of the rules that the GM last sent out.
    sent: Mapping[str, str] = field(default_factory=dict)
    warned_of_eviction: bool = False

    def backup_due(self, now: int) -> bool:
        return self.changes >= _CHANGES_WORTH_A_BACKUP and now - max(self.backed_up, self.reminded) >= _WEEK

    def __str__(self) -> str:
        """Padded, so that its numbers can grow when the storage is full."""
        text = json_text.write(codec.write(self, lean=True))
        return text.ljust(_PADDED_TO * (len(text) // _PADDED_TO + 1))


def read_store_info(text: str | None) -> StoreInfo:
    """Nothing in it is the user's work, so a damaged one just starts again."""
    with suppress(Unreadable):
        return codec.read(json_text.parse(text or "{}"), StoreInfo)
    return StoreInfo()
