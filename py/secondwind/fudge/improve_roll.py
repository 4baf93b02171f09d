"""Fudge Points spent on a roll after the dice have fallen."""

from typing import Any

from secondwind.core.character import Character
from secondwind.core.event import Event
from secondwind.core.mechanic import move
from secondwind.core.record import LONGEST_NAME, Name
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table


class Roll(Event):
    """An event that a Fudge Point can still change, until something else happens."""

    def can_improve(self, table: Table[Any], character: Any) -> bool:
        """Whether +1 for this character would matter."""
        return True

    def improved(self, table: Table[Any], character: Any) -> Table[Any]:
        """The table after this character has paid for +1."""
        raise NotImplementedError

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


@move(by="player")
def improve_roll(table: Table[Any]) -> Table[Any]:
    character = table.only_actor("Fudge Points are spent by one character at a time.")
    if (roll := open_roll(table, character)) is None:
        raise Refusal(f"{character.title} has no roll that can still be changed.")
    return roll.improved(table, character)


@move(intent="any-time", title="A Fudge Point")
def improve_at_table(table: Table[Any], headline: Name) -> Table[Any]:
    """For a roll that a phone sees in the feed. The `headline` keeps the points off any later roll."""
    character = table.only_actor("Fudge Points are spent by one character at a time.")
    roll = known_open_roll(table, character)
    if roll is None or roll.headline()[:LONGEST_NAME] != headline:
        raise Refusal("That roll can no longer be changed.")
    return roll.improved(table, character)
