"""A character in words: the one source of the stat block, of approvals and of every comparison."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass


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
    label: str
    before: str | None
    after: str | None


def by_key(facts: Iterable[Fact]) -> dict[str, str]:
    """Facts that share a label (a Gift taken twice) are joined, so that none hides another."""
    joined: dict[str, str] = {}
    for fact in facts:
        joined[fact.key] = f"{joined[fact.key]}; {fact.value}" if fact.key in joined else fact.value
    return joined


def differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[Difference]:
    labels = {**before, **after}
    return [
        Difference(key, before.get(key), after.get(key))
        for key in labels
        if before.get(key) != after.get(key)
    ]
