"""Fudge Points: gaining them, and what they buy."""

from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count
from secondwind.fudge.check import Check
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import FudgePointsChanged, FudgePointsSpent, FudgeUse, ItemPointsChanged

MOST_AWARDED = 14
# More than this in one round gets a warning. Tests do not count.
IN_A_ROUND = 2
# Prices. A +1 costs one point, and `AFTERWARDS` multiplies that or a test's once the dice have fallen.
A_TEST = 1
OWN_LEVEL = 2
AN_ITEM_POINT = 5
AFTERWARDS = 2
_TERM = "Fudge"


def after_an_award(held: int, points: int) -> int:
    """An award stops at the limit, and a total that is above it already is kept."""
    return min(held + points, max(held, MOST_AWARDED))


def change(character: DeryniCharacter, by: int) -> DeryniCharacter:
    held = character.play.fudge_points
    _require_held(character, -by)
    if by > 0 and held >= MOST_AWARDED:
        raise Refusal(f"{character.title} has {held} Fudge Points, and an award stops at {MOST_AWARDED}.")
    after = after_an_award(held, by)
    return character.playing(fudge_points=after).logged(FudgePointsChanged(held, after))


def boosted(check: Check, points: int) -> Check:
    return check.plus(_TERM, points)


def too_many(character: DeryniCharacter, points: int) -> bool:
    """Outside a combat, each roll is in a round of its own."""
    combat = character.play.combat
    return points > 0 and points + (combat.fudge_spent if combat else 0) > IN_A_ROUND


def spend(character: DeryniCharacter, points: int, use: FudgeUse) -> DeryniCharacter:
    if not points:
        return character
    _require_held(character, points)
    left, combat = character.play.fudge_points - points, character.play.combat
    spent = FudgePointsSpent(points, use, left, use == "roll" and too_many(character, points))
    if combat and use == "roll":
        character = character.in_combat(fudge_spent=combat.fudge_spent + points)
    return character.playing(fudge_points=left).logged(spent)


def buy_item_point(character: DeryniCharacter) -> DeryniCharacter:
    return change_item_points(spend(character, AN_ITEM_POINT, "item"), 1)


def change_item_points(character: DeryniCharacter, by: int) -> DeryniCharacter:
    held = character.play.item_points
    if by < 0 and held + by < 0:
        raise Refusal(f"{character.title} has no Item Experience Point.")
    return character.playing(item_points=held + by).logged(ItemPointsChanged(held, held + by))


def _require_held(character: DeryniCharacter, points: int) -> None:
    """A total is below 0 if two devices spent the same point."""
    if points > (held := max(0, character.play.fudge_points)):
        raise Refusal(f"{character.title} has {count(held, 'Fudge Point')}.")
