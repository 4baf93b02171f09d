"""A character as facts: the one source of the stat block, of approvals and of every comparison.

A fact's key is "section.field", or "section:" and a name that a player or GM gave. Verdicts hold keys and
values, so those are part of the file format. The labels here may be reworded at will.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

JOIN = "; "
_SECTIONS = {
    "": "",
    "abilities": "Abilities",
    "advantages": "Advantages",
    "attributes": "Attributes",
    "background": "Background",
    "bought": "Bought gear",
    "conditions": "Conditions",
    "defaults": "Defaults",
    "derived": "Derived",
    "fatigue": "Fatigue",
    "faults": "Faults",
    "gifts": "Gifts",
    "growth": "Growth",
    "play": "In play",
    "points": "Points",
    "pools": "Pools",
    "powers": "Supernormal powers",
    "skills": "Skills",
    "source": "Power Source",
    "story": "Story",
    "sustaining": "Sustaining",
}
# Any other field is labelled with its own name.
_FIELDS = {
    ".rest": "The rest",
    "fatigue.combat": "Fight",
    "growth.owed": "Owed to age",
    "growth.points": "Experience Points",
    "play.effect": "Long-term effect",
    "play.fudge_points": "Fudge Points",
    "play.item_points": "Item Experience Points",
    "source.name": "Source",
    "story.family": "Family and rank",
    "story.strengths": "Strengths and interests",
}
_KEY = re.compile(f"({'|'.join(_SECTIONS)})([.:])")


@dataclass(frozen=True)
class Fact:
    key: str
    value: str = ""

    @property
    def section(self) -> str:
        return found[1] if (found := _KEY.match(self.key)) else ""

    @property
    def heading(self) -> str:
        return _SECTIONS[self.section]

    @property
    def label(self) -> str:
        """A key in neither form, which nothing saves, is its own label."""
        if not (found := _KEY.match(self.key)):
            return self.key
        name = self.key[found.end() :]
        return name if found[2] == ":" else _FIELDS.get(self.key) or name.capitalize()

    @property
    def full_label(self) -> str:
        return f"{self.heading}: {self.label}" if self.heading else self.label


def by_key(facts: Iterable[Fact]) -> dict[str, str]:
    """Facts that share a key (a Gift taken twice) are joined, so that none hides another."""
    joined: dict[str, str] = {}
    for fact in facts:
        joined[fact.key] = joined[fact.key] + JOIN + fact.value if fact.key in joined else fact.value
    return joined
