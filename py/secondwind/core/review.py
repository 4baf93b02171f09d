"""The GM's approval: a recorded status, never a lock."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from secondwind.core.differences import Difference, differences
from secondwind.core.record import Record, Text
from secondwind.core.text.excerpts import excerpt, sentences_in, shared_ends

Status = Literal["draft", "submitted", "changes-requested", "approved"]
ReviewSubject = Literal["background", "sheet"]
REVIEW_SUBJECTS: tuple[ReviewSubject, ...] = ("background", "sheet")

_QUOTED = 60
# Far above a real sheet, and within what a file may hold. Any more are kept as one.
_MOST_FACTS = 4000
_MOST_SENTENCES = 1000


class Verdict(Record):
    status: Status = "draft"
    words: Text = ""
    # What the GM was looking at when she last ruled, so that later changes can be named.
    seen: Mapping[str, str] = field(default_factory=dict)
    # For each long text that she saw, a short hash of every sentence, so that a change in it can be found.
    sentences: Mapping[str, Text] = field(default_factory=dict)

    def submitted(self) -> "Verdict":
        return replace(self, status="submitted")

    def ruled(self, status: Status, words: str, facts: Mapping[str, str]) -> "Verdict":
        long = {key: sentences_in(text) for key, text in _bounded(facts).items() if len(text) > _QUOTED}
        hashes = {key: " ".join(map(_hash, each[:_MOST_SENTENCES])) for key, each in long.items()}
        return replace(self, status=status, words=words, seen=_abridged(facts), sentences=hashes)

    def changes_since(self, facts: Mapping[str, str]) -> list[Difference]:
        changes = differences(self.seen, _abridged(facts)) if self.seen else []
        return [replace(each, passage=self._passage(each.key, facts.get(each.key, ""))) for each in changes]

    def _passage(self, key: str, text: str) -> str:
        if key not in self.sentences or len(text) <= _QUOTED:
            return ""
        sentences = sentences_in(text)
        opening, ending = shared_ends(self.sentences[key].split(), list(map(_hash, sentences)))
        lengths = list(map(len, sentences))
        return excerpt(text, sum(lengths[:opening]), sum(lengths[: len(lengths) - ending]))


class Review(Record):
    background: Verdict = field(default_factory=Verdict)
    sheet: Verdict = field(default_factory=Verdict)

    def of(self, paper: ReviewSubject) -> Verdict:
        return self.background if paper == "background" else self.sheet

    @property
    def asks_for_changes(self) -> bool:
        return "changes-requested" in (self.background.status, self.sheet.status)

    def with_verdict(self, paper: ReviewSubject, verdict: Verdict) -> "Review":
        return replace(self, background=verdict) if paper == "background" else replace(self, sheet=verdict)


@dataclass(frozen=True)
class Approval:
    """Where the background or the sheet stands: its verdict, and what has changed since."""

    paper: ReviewSubject
    verdict: Verdict
    changes: list[Difference]

    @property
    def stands(self) -> bool:
        """It is approved as it is now."""
        return self.verdict.status == "approved" and not self.changes

    @property
    def may_be_submitted(self) -> bool:
        return self.verdict.status != "submitted" and not self.stands

    @property
    def awaits_the_gm(self) -> bool:
        return self.verdict.status in ("draft", "submitted") or bool(self.changes)


def _hash(sentence: str) -> str:
    return f"{zlib.crc32(ascii(sentence.strip()).encode()) & 0xFFFF:x}"


def _abridged(facts: Mapping[str, str]) -> dict[str, str]:
    """A story is kept as its opening and a hash, so that a verdict does not double a character's size."""
    return {
        key: text
        if len(text) <= _QUOTED
        else f"{text[:_QUOTED]}\N{HORIZONTAL ELLIPSIS}{zlib.crc32(ascii(text).encode()):08x}"
        for key, text in _bounded(facts).items()
    }


def _bounded(facts: Mapping[str, str]) -> Mapping[str, str]:
    if len(facts) <= _MOST_FACTS:
        return facts
    every = list(facts.items())
    rest = ", ".join(f"{key} {text}" for key, text in every[_MOST_FACTS:])
    return dict([*every[:_MOST_FACTS], (".rest", rest)])


def without_hash(text: str) -> str:
    """An abridged fact as it is shown."""
    return text[: _QUOTED + 1]
