"""How a game reads and writes an NPC's stats: the `Sword Fair, leather` after a typed name and count."""

from dataclasses import dataclass
from typing import Any, Protocol

from secondwind.core.character import Character


@dataclass(frozen=True)
class ParsedStats:
    character: Character
    # The clauses that were not understood, as typed.
    unread: tuple[str, ...]
    # Warnings for the GM to check.
    doubts: tuple[str, ...]


class Notation(Protocol):
    def read(self, npc: Any, text: str) -> ParsedStats:
        """The stats in the text are added to those that the NPC has."""

    def starts_with_stats(self, npc: Any, text: str) -> bool:
        """Whether the text begins with something that cannot be part of a name."""

    def has_stat_word(self, npc: Any, text: str) -> bool:
        """Whether it has a word that would be odd in a name."""

    def as_foe(self, npc: Any) -> Character:
        """A copy whose build alone gives its present stats, without its story."""

    def describe(self, npc: Any) -> dict[str, str]:
        """The stats under headings, for a preview."""
