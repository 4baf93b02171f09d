"""A search among a catalogue's entries, and what Enter takes from it."""

from dataclasses import dataclass
from functools import lru_cache

from secondwind.core.record import slug
from secondwind.core.rule_set import Entry
from secondwind.core.text.names import folded


# Each keystroke asks for every name in the catalogue again.
@lru_cache(maxsize=8192)
def searchable(text: str) -> str:
    """Without its case, accents, spacing or punctuation."""
    return slug(folded(text))


@dataclass(frozen=True)
class Match:
    entry: Entry
    remarks: list[str]


@dataclass(frozen=True)
class Search:
    text: str
    matches: list[Match]

    @property
    def exact(self) -> Entry | None:
        """The entry that was typed in full. Its accents count only if two differ in nothing else."""
        alike = [each.entry for each in self.matches if searchable(each.entry.name) == searchable(self.text)]
        spelt = [each for each in alike if each.slug == slug(self.text)]
        return spelt[0] if spelt else alike[0] if len(alike) == 1 else None

    @property
    def obvious(self) -> Entry | None:
        """The exact match, or the only one."""
        return self.exact or (self.matches[0].entry if len(self.matches) == 1 else None)

    @property
    def on_enter(self) -> str | None:
        """The name that Enter takes: the text itself if nothing matches, and none if it could be several."""
        if not (self.text and self.matches):
            return self.text
        return self.obvious.name if self.obvious else None
