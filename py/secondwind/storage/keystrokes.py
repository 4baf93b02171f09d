"""Runs of typing: which keystrokes make one undo step, and when erasing becomes a deletion."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from secondwind.storage.deleted import MUCH_TEXT

_PAUSE_SECONDS = 30


@dataclass(frozen=True)
class Keystroke:
    field: str
    length: int
    time: int

    def follows(self, last: "Keystroke") -> bool:
        """Whether the two make one step. Wiping out much text starts another, so that it can be had back."""
        wiped = last.length - self.length > MUCH_TEXT
        return self.field == last.field and self.time - last.time < _PAUSE_SECONDS and not wiped


@dataclass
class ErasureWatcher:
    # The field's greatest length in this run of typing, and the records as they were then.
    _longest: int = 0
    _records: dict[str, str] = field(default_factory=dict)
    _last: int = 0

    def follow(
        self, keystroke: Keystroke | None, keys: Iterable[str], texts: Mapping[str, str], *, typing_on: bool
    ) -> dict[str, str]:
        """At the keystroke that has erased much text, the records from before the erasing. Else none."""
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
