"""Changing a roll after the dice have fallen: by Momentum, or by spending its degrees on a stunt."""

from typing import NamedTuple, cast

from secondwind.core.event import Event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Id, Name
from secondwind.core.refusal import Refusal
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.games.vers.check import Total
from secondwind.mechanics import open_rolls

_ONE_AT_A_TIME = "A roll is changed by one character at a time."


class Change(NamedTuple):
    """`way` is a use of Momentum or a stunt, `roll` what real dice showed, and `ally` whom a stunt helps."""

    way: str
    dice: Dice
    roll: int | None = None
    ally: str = ""


class Roll(open_rolls.Roll):
    def can_improve(self, table: VersTable, character: VersCharacter) -> bool:
        return bool(self.ways_to_improve(table, character))

    def changed(self, table: VersTable, character: VersCharacter, change: Change) -> VersTable:
        raise NotImplementedError

    def stays_open_after(self, later: Event) -> bool:
        """The action that it was rolled for is paid for after it."""
        return later.is_incidental or later.tag == "acted"


@move(by="player")
def change_roll(
    table: VersTable, dice: Dice, way: Name, ally: Id = "", roll: Total | None = None
) -> VersTable:
    character = table.only_actor(_ONE_AT_A_TIME)
    return _changed(table, open_rolls.require_open_roll(table, character), Change(way, dice, roll, ally))


@move(intent="any-time", title="Changing a roll")
def change_at_table(
    table: VersTable, dice: Dice, headline: Name, way: Name, ally: Id = "", roll: Total | None = None
) -> VersTable:
    known = open_rolls.require_known_roll(table, table.only_actor(_ONE_AT_A_TIME), headline)
    # A player's dice are for her own roll, and not for whoever resists her stunt.
    return _changed(table, known, Change(way, dice, roll if way == "reroll" else None, ally))


def _changed(table: VersTable, roll: open_rolls.Roll, change: Change) -> VersTable:
    if change.way not in roll.ways_to_improve(table, table.actors[0]):
        raise Refusal("That roll cannot be changed in that way.")
    return cast("Roll", roll).changed(table, table.actors[0], change)
