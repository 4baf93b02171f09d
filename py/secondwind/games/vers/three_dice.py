"""Three dice as they fell, and what Momentum has made of them."""

from typing import Literal, Self

from secondwind.core.event import Throw
from secondwind.core.move import Dice
from secondwind.core.record import Record
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import number
from secondwind.games.vers.check import DICE, FACES, Total, odds

TALENT_DEGREES = 3
MomentumUse = Literal["reroll", "talent"]


class ThreeDice(Record, kw_only=True):
    """Real dice give a total and no `faces`."""

    total: Total
    faces: tuple[int, ...] = ()
    momentum: Literal["", MomentumUse] = ""
    # The worse of two rolls.
    dropped: Total | None = None

    @property
    def target(self) -> int:
        raise NotImplementedError

    @property
    def degrees(self) -> int:
        """For whoever rolled. 0 or more is a success."""
        return TALENT_DEGREES if self.momentum == "talent" else self.target - self.total

    @property
    def momentum_uses(self) -> list[MomentumUse]:
        """Those that could make it better."""
        uses: dict[MomentumUse, bool] = {"reroll": self.total > DICE, "talent": self.degrees < TALENT_DEGREES}
        return [use for use, helps in uses.items() if helps and not self.momentum]

    def thrown(self, dice: Dice, total: int | None) -> Self:
        """`total` is what real dice showed."""
        if total is not None and total not in odds():
            raise Refusal(f"Three dice cannot show {number(total)}.")
        faces = () if total else tuple(dice.roll(DICE, FACES))
        return self.copy_with(total=total or sum(faces), faces=faces)

    def with_momentum(self, use: MomentumUse, dice: Dice, total: int | None) -> Self:
        if use == "talent":
            return self.copy_with(momentum=use)
        better, worse = sorted((self, self.thrown(dice, total)), key=lambda each: each.total)
        return better.copy_with(momentum=use, dropped=worse.total)

    def follows(self, earlier: "ThreeDice") -> bool:
        """Whether it could be that roll, after Momentum was spent on it."""
        return bool(self.momentum and not earlier.momentum) and earlier.total in (self.total, self.dropped)

    def as_throw(self, whose: str = "") -> Throw:
        return throw_of(self.total, self.faces).copy_with(whose=whose)

    def dice_in_words(self) -> str:
        faces = f" ({', '.join(map(str, self.faces))})" * bool(self.faces)
        changed = {
            "": "",
            "reroll": f", the better of it and {self.dropped},",
            "talent": ", set aside by Momentum,",
        }
        return f"rolled {self.total}{faces}{changed[self.momentum]}"


def throw_of(total: int, faces: tuple[int, ...]) -> Throw:
    return Throw(str(total), tuple(map(str, faces)), typed=not faces)
