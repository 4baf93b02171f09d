"""What a game must say about an NPC in a few typed words."""

from dataclasses import dataclass
from typing import Any, Protocol

from secondwind.core.character import Character


@dataclass(frozen=True)
class Reading:
    character: Character
    # The clauses, as they were typed, that changed nothing.
    unread: tuple[str, ...] = ()
    # A sentence for whatever else the GM should check.
    doubts: tuple[str, ...] = ()


class Notation(Protocol):
    """A game's `notation` module. Its texts are what follows the name and the count."""

    def read(self, character: Any, text: str) -> Reading:
        """What the text says is laid over what the character has."""

    def opens(self, character: Any, text: str) -> bool:
        """Whether the text begins with something that could not be a name, or more of one."""

    def mentions(self, character: Any, text: str) -> bool:
        """Whether it has a word that would be odd in a name."""

    def as_a_foe(self, character: Any) -> Character:
        """One whose build alone plays as this one does now, and holds no story."""

    def shown(self, character: Any) -> dict[str, str]:
        """The build under headings, for a preview."""
