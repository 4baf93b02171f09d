"""The GM's approval: a recorded status, never a lock."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from secondwind.rules.record import Record, Text
from secondwind.rules.sheet import Difference, differences

Status = Literal["draft", "submitted", "changes-requested", "approved"]
Paper = Literal["background", "sheet"]
PAPERS: tuple[Paper, ...] = ("background", "sheet")

_QUOTED = 60


@dataclass(frozen=True)
class Verdict(Record):
    status: Status = "draft"
    words: Text = ""
    # What the GM was looking at when she last ruled, so that later changes can be named.
    seen: Mapping[str, str] = field(default_factory=dict)

    def submitted(self) -> "Verdict":
        return replace(self, status="submitted")

    def ruled(self, status: Status, words: str, facts: Mapping[str, str]) -> "Verdict":
        return replace(self, status=status, words=words, seen=_abridged(facts))

    def changes_since(self, facts: Mapping[str, str]) -> list[Difference]:
        return differences(self.seen, _abridged(facts)) if self.seen else []


@dataclass(frozen=True)
class Review(Record):
    background: Verdict = field(default_factory=Verdict)
    sheet: Verdict = field(default_factory=Verdict)

    def of(self, paper: Paper) -> Verdict:
        return self.background if paper == "background" else self.sheet

    def having(self, paper: Paper, verdict: Verdict) -> "Review":
        return replace(self, background=verdict) if paper == "background" else replace(self, sheet=verdict)


def _abridged(facts: Mapping[str, str]) -> dict[str, str]:
    """A story is kept as its opening and a hash, so that a verdict does not double a character's size."""
    return {
        key: text
        if len(text) <= _QUOTED
        else f"{text[:_QUOTED]}\N{HORIZONTAL ELLIPSIS}{zlib.crc32(ascii(text).encode()):08x}"
        for key, text in facts.items()
    }


def without_hash(text: str) -> str:
    """An abridged fact as it is shown."""
    return text[: _QUOTED + 1]
