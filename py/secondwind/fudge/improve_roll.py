"""Fudge Points spent on a roll after the dice have fallen."""

from typing import Any, cast

from secondwind.core.mechanic import move
from secondwind.core.record import Name
from secondwind.core.table import Table
from secondwind.mechanics import open_rolls

_ONE_AT_A_TIME = "Fudge Points are spent by one character at a time."


class Roll(open_rolls.Roll):
    def improved(self, table: Table[Any], character: Any) -> Table[Any]:
        """The table after this character has paid for +1."""
        raise NotImplementedError


@move(by="player")
def improve_roll(table: Table[Any]) -> Table[Any]:
    character = table.only_actor(_ONE_AT_A_TIME)
    return cast("Roll", open_rolls.require_open_roll(table, character)).improved(table, character)


@move(intent="any-time", title="A Fudge Point")
def improve_at_table(table: Table[Any], headline: Name) -> Table[Any]:
    character = table.only_actor(_ONE_AT_A_TIME)
    return cast("Roll", open_rolls.require_known_roll(table, character, headline)).improved(table, character)
