"""What a game must say about writing an NPC on one line."""

from dataclasses import dataclass
from typing import Any, Protocol

from secondwind.rules.character import Character


@dataclass(frozen=True)
class Reading:
    character: Character
    # Stretches of the line, as they were typed, that meant nothing.
    unread: tuple[str, ...] = ()
    # A sentence for each guess that may be a slip of the finger.
    doubts: tuple[str, ...] = ()


class Notation(Protocol):
    """A game's `notation` module. Its texts are what follows the name and the count."""

    def read(self, character: Any, text: str) -> Reading:
        """What the text says is laid over what the character has."""

    def opens(self, character: Any, text: str) -> bool:
        """Whether the text begins with something that could not be more of a name."""

    def write(self, character: Any) -> str:
        """What `read` turns back into someone who plays the same."""

    def shown(self, character: Any) -> dict[str, str]:
        """The same under headings, for a preview."""
