"""How two sets of facts differ."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from secondwind.core.facts import JOIN, Fact
from secondwind.core.text.excerpts import where_they_differ

# What a fact in these sections means by having no value.
_IMPLIED = {"gifts": "(1 level)", "faults": "(1 level)"}


@dataclass(frozen=True)
class Difference:
    """None is a fact that is not there. "" is one that is there, with nothing more to say."""

    key: str
    before: str | None
    after: str | None
    # If both are only the openings of long texts: the new one, around where they differ.
    passage: str = ""

    @property
    def label(self) -> str:
        return Fact(self.key).full_label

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
        implied = _IMPLIED.get(Fact(self.key).section, "")
        return JOIN.join(each or implied for each in value.split(JOIN))


def differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[Difference]:
    keys = {**before, **after}
    return [
        Difference(key, before.get(key), after.get(key)) for key in keys if before.get(key) != after.get(key)
    ]
