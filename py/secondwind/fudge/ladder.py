"""The levels that every Fudge trait stands on, and the words for them."""

from enum import IntEnum

from secondwind.core.record import Name
from secondwind.core.text.formatting import signed


class Level(IntEnum):
    TERRIBLE = -3
    POOR = -2
    MEDIOCRE = -1
    FAIR = 0
    GOOD = 1
    GREAT = 2
    SUPERB = 3
    # Only some games have it. Nobody is built at it, and no roll is read out as it.
    LEGENDARY = 4

    def __str__(self) -> str:
        """The usual word, which files and forms hold. A screen shows the campaign's: see `word_for`."""
        return self.name.title()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @property
    def rung(self) -> int:
        """The place on the ladder counted from the bottom: Terrible is 1, Superb 7."""
        return self - Level.TERRIBLE + 1


SEVEN_LEVELS = tuple(Level)[:-1]
BY_WORD = {str(level).lower(): level for level in SEVEN_LEVELS}
ANY_BY_WORD = {str(level).lower(): level for level in Level}
# A campaign's word for each level, from Terrible up. It is empty if they are the usual ones.
Ladder = tuple[Name, ...]


def nearest(value: int, top: Level = Level.SUPERB) -> Level:
    return Level(max(Level.TERRIBLE, min(top, value)))


def word_for(level: int, ladder: Ladder = ()) -> str:
    """Of a trait or a difficulty."""
    found = nearest(level, Level.LEGENDARY)
    return ladder[found.rung - 1] if len(ladder) == len(Level) else str(found)


def describe(result: int, ladder: Ladder = ()) -> str:
    """A result as it is read out, on the ladder or beyond it: "Good", "Superb +1"."""
    level = nearest(result)
    return word_for(level, ladder) + f" {signed(result - level)}" * (level != result)


def level_choices(ladder: Ladder = ()) -> dict[str, str]:
    """For a form: by the value of each, its label."""
    return {str(level): word_for(level, ladder) for level in SEVEN_LEVELS}
