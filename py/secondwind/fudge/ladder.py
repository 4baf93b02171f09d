"""The seven levels that every Fudge trait stands on."""

from enum import IntEnum

from secondwind.core.text.formatting import signed


class Level(IntEnum):
    TERRIBLE = -3
    POOR = -2
    MEDIOCRE = -1
    FAIR = 0
    GOOD = 1
    GREAT = 2
    SUPERB = 3

    def __str__(self) -> str:
        return self.name.title()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @property
    def rung(self) -> int:
        """The place on the ladder counted from the bottom: Terrible is 1, Superb 7."""
        return self - Level.TERRIBLE + 1


# As a form offers them: each word under itself.
LEVELS = {str(level): str(level) for level in Level}
BY_WORD = {str(level).lower(): level for level in Level}


def nearest(value: int) -> Level:
    return Level(max(Level.TERRIBLE, min(Level.SUPERB, value)))


def describe(result: int) -> str:
    """A result as it is read out, on the ladder or beyond it: "Good", "Superb +1"."""
    level = nearest(result)
    return str(level) if level == result else f"{level} {signed(result - level)}"
