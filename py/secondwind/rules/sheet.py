"""A character in words: the one source of the stat block, of approvals and of every comparison."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from secondwind.rules.excerpts import where_they_differ

_JOIN = "; "
# What a fact in these sections means by having no value.
_UNSAID = {"Gifts": "(1 level)", "Faults": "(1 level)"}


@dataclass(frozen=True)
class Fact:
    section: str
    label: str
    value: str = ""

    @property
    def key(self) -> str:
        return f"{self.section}: {self.label}"


@dataclass(frozen=True)
class Remark:
    """A bent rule or a reminder. `step` is the builder's step where its cause lies."""

    code: str
    text: str
    step: str
    subject: str = ""

    @property
    def key(self) -> str:
        """What the player's reason is filed under."""
        return f"{self.code}:{self.subject}" if self.subject else self.code


@dataclass(frozen=True)
class Difference:
    """None is a fact that is not there. "" is one that is there, with nothing more to say."""

    label: str
    before: str | None
    after: str | None
    # If both are only the openings of long texts: the new one, around where they differ.
    passage: str = ""

    @property
    def kind(self) -> Literal["added", "removed", "gains", "loses", "changed"]:
        if self.before is None or self.after is None:
            return "added" if self.before is None else "removed"
        before, after = self._spelled_out(self.before), self._spelled_out(self.after)
        return "gains" if not before else "loses" if not after else "changed"

    @property
    def shown(self) -> tuple[str, str]:
        """Before and after, short enough for a list."""
        if self.before is None or self.after is None:
            return where_they_differ(self.before or "", self.after or "")
        return where_they_differ(self._spelled_out(self.before), self._spelled_out(self.after))

    def _spelled_out(self, value: str) -> str:
        unsaid = _UNSAID.get(self.label.partition(": ")[0], "")
        return _JOIN.join(each or unsaid for each in value.split(_JOIN))


def by_key(facts: Iterable[Fact]) -> dict[str, str]:
    """Facts that share a label (a Gift taken twice) are joined, so that none hides another."""
    joined: dict[str, str] = {}
    for fact in facts:
        joined[fact.key] = joined[fact.key] + _JOIN + fact.value if fact.key in joined else fact.value
    return joined


def differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[Difference]:
    labels = {**before, **after}
    return [
        Difference(key, before.get(key), after.get(key))
        for key in labels
        if before.get(key) != after.get(key)
    ]
