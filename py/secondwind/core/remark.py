"""What the builder says about a character."""

from dataclasses import dataclass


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
