"""Item Experience Points, which Fudge Points buy."""

from dataclasses import field
from typing import TypeVar

from secondwind.core.character import total_of
from secondwind.core.event import Event, event
from secondwind.core.facts import Fact
from secondwind.core.ledger import Change
from secondwind.core.mechanic import move
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import number
from secondwind.fudge import fudge_points
from secondwind.fudge.fudge_points import FudgePointsPlay, Points, WithFudgePoints

# In Fudge Points.
AN_ITEM_POINT = 5


class ItemPointsPlay(FudgePointsPlay):
    item_points: Points = field(default=0, metadata=total_of("item_changes"))
    item_changes: tuple[Change, ...] = ()


class WithItemPoints(WithFudgePoints, kw_only=True):
    play: ItemPointsPlay = field(default_factory=ItemPointsPlay)

    def play_facts(self) -> list[Fact]:
        facts, play = super().play_facts(), self.play
        if play.item_points:
            facts.insert(bool(play.fudge_points), Fact("play.item_points", str(play.item_points)))
        return facts


C = TypeVar("C", bound=WithItemPoints)


@event("item-points-changed")
class ItemPointsChanged(Event):
    before: int
    after: int

    def sentence(self) -> str:
        return f"Item Experience Points: from {number(self.before)} to {number(self.after)}"


@move(by="player")
def buy_item_point(character: C) -> C:
    return _changed(fudge_points.spend(character, AN_ITEM_POINT, "item"), 1)


@move(by="player")
def use_item_point(character: C) -> C:
    if character.play.item_points < 1:
        raise Refusal(f"{character.title} has no Item Experience Point.")
    return _changed(character, -1)


def _changed(character: C, by: int) -> C:
    held = character.play.item_points
    return character.with_play(item_points=held + by).logged(ItemPointsChanged(held, held + by))
