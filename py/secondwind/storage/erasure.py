"""Noticing a text that is wiped out one letter at a time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from secondwind.storage.deleted import MUCH_TEXT
from secondwind.storage.undo import Keystroke


@dataclass
class Erasure:
    # The field's greatest length in this run of typing, and the records as they were then.
    _longest: int = 0
    _records: dict[str, str] = field(default_factory=dict)
    _last: int = 0

    def follow(
        self, keystroke: Keystroke | None, keys: Iterable[str], texts: Mapping[str, str], *, typing_on: bool
    ) -> dict[str, str]:
        """The records from before the erasing began, at the one keystroke that makes it a deletion."""
        if keystroke is None:
            return {}
        if not typing_on or self._last >= self._longest:
            self._longest = self._last if typing_on else keystroke.length + 1
            self._records = {key: texts[key] for key in keys if key in texts}
        self._last = keystroke.length
        if self._longest - keystroke.length <= MUCH_TEXT:
            return {}
        records, self._records = self._records, {}
        return records
