"""Fudge Points: gaining them, and spending them on rolls."""

from dataclasses import field
from typing import Annotated, Literal, Self, TypeVar, get_args

from secondwind.core.character import total_of
from secondwind.core.event import GROWTH, Event, event
from secondwind.core.facts import Fact
from secondwind.core.ledger import Change
from secondwind.core.mechanic import move
from secondwind.core.record import Count, Limit, Tally
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count, number, signed
from secondwind.fudge.check import Check
from secondwind.fudge.content import FudgeRules
from secondwind.fudge.dice import CHECK_DICE
from secondwind.mechanics.turns import Combat, TurnsPlay, WithTurns

# Where a game warns, more than this in one round gets a warning. Only those spent on rolls count.
IN_A_ROUND = 2
_BEST_DICE = "Fudge, to make the dice +4,"

# After the dice have fallen: one level more, or the best that the dice could have shown.
Way = Literal["level", "best"]
FudgeUse = Literal["roll", "test", "item", "wound"]
# Below 0 only if two devices have each spent the same point.
Points = Annotated[int, Limit(-(10**6), 10**6)]


class FudgePointsCombat(Combat):
    # In this round.
    fudge_spent: Tally = 0

    def in_round(self, round: int) -> Self:
        return super().in_round(round).copy_with(fudge_spent=0)

    def with_turn_of(self, other: Self) -> Self:
        placed = super().with_turn_of(other)
        return placed.copy_with(fudge_spent=self.fudge_spent) if self.round == other.round else placed


class FudgePointsPlay(TurnsPlay):
    combat: FudgePointsCombat | None = None
    fudge_points: Points = field(default=0, metadata=total_of("fudge_changes"))
    fudge_changes: tuple[Change, ...] = ()


class WithFudgePoints(WithTurns, kw_only=True):
    play: FudgePointsPlay = field(default_factory=FudgePointsPlay)
    rules: FudgeRules

    def play_facts(self) -> list[Fact]:
        points = self.play.fudge_points
        return [Fact("play.fudge_points", str(points))] * bool(points) + super().play_facts()


P = TypeVar("P", bound=WithFudgePoints)


@event("fudge-points-changed", GROWTH, public=True)
class FudgePointsChanged(Event):
    INCIDENTAL = True

    before: int
    after: int

    def sentence(self) -> str:
        return f"Fudge Points: from {number(self.before)} to {number(self.after)}"

    def public_sentence(self) -> str:
        return f"Fudge Points {signed(self.after - self.before)}"


@event("fudge-points-spent", "luck")
class FudgePointsSpent(Event):
    INCIDENTAL = True

    points: Count
    use: FudgeUse
    left: Count
    too_many: bool = False

    def sentence(self) -> str:
        warning = f", which is over {IN_A_ROUND} in a round" * self.too_many
        return f"{count(self.points, 'Fudge Point')} spent{warning} ({self.left} left)"


def after_an_award(character: WithFudgePoints, points: int) -> int:
    """An award stops at the limit, and a total that is above it already is kept."""
    held = character.play.fudge_points
    return min(held + points, max(held, character.rules.LUCK.most_awarded))


@move(by="player")
def change_fudge_points(character: P, by: Annotated[int, Limit(-999, 999)]) -> P:
    held, most = character.play.fudge_points, character.rules.LUCK.most_awarded
    _require_held(character, -by)
    if by > 0 and held >= most:
        raise Refusal(f"{character.title} has {held} Fudge Points, and an award stops at {most}.")
    after = after_an_award(character, by)
    return character.with_play(fudge_points=after).logged(FudgePointsChanged(held, after))


def boosted(check: Check, points: int) -> Check:
    return check.plus("Fudge", points)


def improved(check: Check, roll: int, way: Way) -> Check:
    return boosted(check, 1) if way == "level" else check.plus(_BEST_DICE, CHECK_DICE - roll)


def is_improved(check: Check, earlier: Check, roll: int) -> bool:
    return check != earlier and any(check == improved(earlier, roll, way) for way in get_args(Way))


def ways_to_improve(rules: FudgeRules, check: Check, roll: int) -> tuple[Way, ...]:
    at_best = roll == CHECK_DICE or any(each.name == _BEST_DICE for each in check.modifiers)
    return ("level", "best") if rules.LUCK.best_dice and not at_best else ("level",)


def too_many(character: WithFudgePoints, points: int) -> bool:
    """Outside a combat, each roll is in a round of its own."""
    combat, warns = character.play.combat, character.rules.LUCK.warns
    return warns and points > 0 and points + (combat.fudge_spent if combat else 0) > IN_A_ROUND


def spend(character: P, points: int, use: FudgeUse) -> P:
    if not points:
        return character
    _require_held(character, points)
    left, combat = character.play.fudge_points - points, character.play.combat
    spent = FudgePointsSpent(points, use, left, use == "roll" and too_many(character, points))
    if combat and use == "roll":
        character = character.with_combat(fudge_spent=combat.fudge_spent + points)
    return character.with_play(fudge_points=left).logged(spent)


def _require_held(character: WithFudgePoints, points: int) -> None:
    if points > (held := max(0, character.play.fudge_points)):
        raise Refusal(f"{character.title} has {count(held, 'Fudge Point')}.")
