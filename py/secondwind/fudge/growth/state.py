"""A Fudge character's gains: steps on the ladder, and levels of Gifts."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Literal, Self

from secondwind.core.record import Limit
from secondwind.core.text.formatting import count
from secondwind.fudge.content import GIFT_NOUNS
from secondwind.fudge.ladder import Ladder, nearest, word_for
from secondwind.mechanics.growth import ledger

TraitKind = Literal["attribute", "skill", "gift", "power"]
# Age takes a level. The other two give.
Means = Literal["bought", "granted", "age"]

SKILLS_TO_A_LEVEL = 2


class Gain(ledger.Gain):
    POINT = "Experience Point"

    kind: TraitKind
    by: Means = "bought"
    # A level with Fair at 0, or so many levels of a Gift.
    reached: Annotated[int, Limit(-3, 999)] = 0
    # More than 1 only for a Gift that comes in several levels at once.
    levels: Annotated[int, Limit(1, 99)] = 1

    @property
    def steps(self) -> int:
        return -self.levels if self.by == "age" else self.levels

    @property
    def paid_to_age(self) -> int:
        """In skill levels."""
        return 0 if self.by != "age" else 1 if self.kind == "skill" else SKILLS_TO_A_LEVEL

    @classmethod
    def duplicate_keys(cls, entries: Sequence[Self]) -> Sequence[object]:
        """Two devices that each pay the same owed level have paid it once."""
        paid = accumulate((each.paid_to_age for each in entries), initial=0)
        return [
            before // SKILLS_TO_A_LEVEL if each.by == "age" else key
            for each, key, before in zip(entries, super().duplicate_keys(entries), paid, strict=False)
        ]

    def level_in_words(self, level: int, words: Ladder = ()) -> str:
        if self.kind not in GIFT_NOUNS:
            return word_for(level, words)
        return count(level, "level") if level else ""

    def what_changed(self, words: Ladder = ()) -> str:
        if noun := GIFT_NOUNS.get(self.kind):
            return f"The {noun} {self.name}" + f" at {self.reached} levels" * (self.reached > 1)
        return super().what_changed(words)

    def how_gained(self) -> str:
        return "with age" if self.by == "age" else super().how_gained()

    def without_earlier(self, gone: Self) -> Self:
        reached = self.reached - gone.steps
        return self.copy_with(
            reached=max(self.levels, reached) if self.kind in GIFT_NOUNS else int(nearest(reached))
        )


class Growth(ledger.Growth):
    gains: tuple[Gain, ...] = ()
