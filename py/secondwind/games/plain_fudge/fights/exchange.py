"""The sum of an exchange, from the dice to the wounds."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from secondwind.core.record import Id, Name, Record
from secondwind.core.text.formatting import number, signed
from secondwind.fudge.check import Check, terms
from secondwind.fudge.dice import Faces
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.entries import WOUND_LEVELS, WoundLevel, WoundRow
from secondwind.mechanics.modifiers import Term

Stance = Literal["", "attack", "defence"]
# Both sides of an exchange can wound. A shot, and a blow at someone unaware, must meet a difficulty.
Kind = Literal["exchange", "attack", "shot"]
# One who only ties with the best of several foes may wound another who is this far below.
CLEAR_WIN = 2
_AGAINST_ALL_OUT = Term("Against an all-out attack", 2)
_FACTOR_THAT_HURTS = 5


class Side(Record):
    """One fighter. `offence` adds to the damage factor of a win, and `defence` to that of a loss."""

    id: Id
    name: Name
    # None for someone unaware.
    check: Check | None
    stance: Stance = ""
    shield: int = 0
    offence: tuple[Term, ...] = ()
    defence: tuple[Term, ...] = ()
    minor: bool = False
    roll: int = 0
    faces: Faces = ()

    @property
    def rolls(self) -> bool:
        return bool(self.check) and not self.minor

    def result_against(self, other: "Side") -> int:
        return self.check.total + self.roll - other.shield if self.check else Level.TERRIBLE - 99


class Hit(NamedTuple):
    by: Side
    on: Side
    degree: int
    factor: tuple[Term, ...]
    graze: bool

    @property
    def damage(self) -> int:
        """Of a graze, the factor alone."""
        factor = sum(each.value for each in self.factor)
        return factor if self.graze else factor + self.degree + (self.by.stance == "attack")

    def wound(self, table: Sequence[WoundRow]) -> WoundLevel | None:
        if self.graze:
            rank = (self.damage >= 0) + (self.damage >= _FACTOR_THAT_HURTS) + (self.by.stance == "attack")
        else:
            rank = max((rank for rank, row in enumerate(table, 1) if self.damage >= row.damage), default=0)
        return WOUND_LEVELS[rank - 1] if rank else None


class Bout(NamedTuple):
    """The first side against one other. `dealt` lands only if the first does well enough against them all."""

    margin: int
    dealt: Hit | None
    taken: Hit | None


class Exchange(Record):
    """The first of the `sides` faces all the rest. `least` is the lowest result that can wound."""

    sides: tuple[Side, ...]
    kind: Kind = "exchange"
    least: Level = Level.POOR
    grazes: bool = True

    def bout(self, one: Side, other: Side) -> Bout:
        mine, theirs = one.result_against(other), other.result_against(one)
        margin = mine - theirs
        if self.kind == "shot":
            return Bout(
                margin, self._hit(one, other, mine - max(theirs, self.least)) if margin > 0 else None, None
            )
        if self.kind == "exchange" and not margin:
            margin = (other.stance == "attack") - (one.stance == "attack")
        dealt = self._hit(one, other, margin) if margin > 0 else None
        taken = self._hit(other, one, -margin) if margin < 0 and self.kind == "exchange" else None
        return Bout(margin, dealt, taken)

    def _hit(self, by: Side, on: Side, degree: int) -> Hit | None:
        if by.stance == "defence" or by.result_against(on) < self.least:
            return None
        exposed = (_AGAINST_ALL_OUT,) * (on.stance == "attack" and self.kind == "exchange")
        return Hit(by, on, degree, by.offence + on.defence + exposed, self.grazes and degree <= 1)

    def check_of(self, side: Side) -> Check:
        """Past the other's shield. Against foes whose shields differ, there is no one such result."""
        assert side.check
        one, *others = self.sides
        shields = {each.shield for each in (others if side is one else [one])}
        return side.check.plus("The other's shield", -shields.pop() if len(shields) == 1 else 0)

    def hits(self) -> list[Hit]:
        """Every foe who wins wounds. If none does, the first side wounds the first of them that it may."""
        one, *others = self.sides
        bouts = [self.bout(one, each) for each in others]
        worst = min(each.margin for each in bouts)
        if worst < 0:
            return [each.taken for each in bouts if each.taken]
        return [each.dealt for each in bouts if each.dealt and (worst or each.margin >= CLEAR_WIN)][:1]


def in_words(exchange: Exchange) -> str:
    rolls = (_roll(exchange, each) for each in exchange.sides)
    return ". ".join([*rolls, *map(_damage, exchange.hits())])


def _roll(exchange: Exchange, side: Side) -> str:
    if not side.check:
        return f"{side.name} is unaware"
    (one, *others), check = exchange.sides, exchange.check_of(side)
    dice = "no dice" if side.minor else f"dice {signed(side.roll)}"
    parts = [terms(check), f"{dice} = {check.result(side.roll)}"]
    if side is one and exchange.kind == "shot":
        parts.append(f"needing {check.word(exchange.least)}")
    elif side is one and check is side.check:
        shielded = (each for each in others if each.shield)
        parts += (f"or {check.result(side.roll - e.shield)} past the shield of {e.name}" for e in shielded)
    return f"{side.name}, {', '.join(parts)}"


def _damage(hit: Hit) -> str:
    parts = [f"{hit.by.name} wins by {hit.degree}" + ", a graze" * hit.graze]
    parts += (f"{each.name} {signed(each.value)}" for each in hit.factor)
    if hit.graze:
        worse = ", and one level worse for going all out" * (hit.by.stance == "attack")
        return f"{', '.join(parts)} = damage factor {number(hit.damage)}{worse}"
    parts += ["All-out attack +1"] * (hit.by.stance == "attack")
    return f"{', '.join(parts)} = damage {number(hit.damage)}"
