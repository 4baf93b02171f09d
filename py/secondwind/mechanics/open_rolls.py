"""A roll that can still be changed after the dice have fallen, as by a Fudge Point or Momentum."""

from typing import Any

from secondwind.core.character import Character
from secondwind.core.event import Event
from secondwind.core.record import LONGEST_NAME
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table


class Roll(Event):
    """It is open until something else happens."""

    def can_improve(self, table: Table[Any], character: Any) -> bool:
        """Whether this character could change it for the better."""
        return True

    def stays_open_after(self, later: Event) -> bool:
        return later.is_incidental


def last_roll(character: Character) -> Roll | None:
    """None if time has passed or anything else has been done since."""
    since: list[Event] = []
    for each in reversed(character.play.log):
        if isinstance(each, Roll):
            is_open = each.at == character.play.moment and all(map(each.stays_open_after, since))
            return each if is_open else None
        since.append(each)
    return None


def open_roll(table: Table[Any], character: Character) -> Roll | None:
    roll = last_roll(character)
    return roll if roll and roll.can_improve(table, character) else None


def known_open_roll(table: Table[Any], character: Character) -> Roll | None:
    """The GM's secret roll is not the player's to improve."""
    roll = open_roll(table, character)
    return roll if roll and not roll.is_secret else None


def require_open_roll(table: Table[Any], character: Character) -> Roll:
    if (roll := open_roll(table, character)) is None:
        raise Refusal(f"{character.title} has no roll that can still be changed.")
    return roll


def require_known_roll(table: Table[Any], character: Character, headline: str) -> Roll:
    """For a roll that a phone sees in the feed. The `headline` keeps the change off any later roll."""
    roll = known_open_roll(table, character)
    if roll is None or roll.headline()[:LONGEST_NAME] != headline:
        raise Refusal("That roll can no longer be changed.")
    return roll
