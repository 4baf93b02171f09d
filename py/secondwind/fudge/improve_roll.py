"""Fudge Points spent on a roll after the dice have fallen."""

from collections.abc import Sequence
from typing import Any, cast

from secondwind.core.mechanic import move
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.fudge import fudge_points
from secondwind.fudge.check import Check
from secondwind.fudge.fudge_points import Way
from secondwind.mechanics import open_rolls

_ONE_AT_A_TIME = "Fudge Points are spent by one character at a time."


class Roll(open_rolls.Roll):
    def thrown_by(self, character: Any) -> tuple[Check, int]:
        """That character's part in it, and what their dice showed."""
        raise NotImplementedError

    def improved(self, table: Table[Any], character: Any, way: Way) -> Table[Any]:
        """The table after this character has paid for it."""
        raise NotImplementedError

    def ways_to_improve(self, table: Any, character: Any) -> Sequence[Way]:
        return fudge_points.ways_to_improve(character.rules, *self.thrown_by(character))


def _improved(roll: open_rolls.Roll, table: Table[Any], character: Any, way: Way) -> Table[Any]:
    if way not in roll.ways_to_improve(table, character):
        raise Refusal("A Fudge Point cannot do that for this roll.")
    return cast("Roll", roll).improved(table, character, way)


@move(by="player")
def improve_roll(table: Table[Any], way: Way = "level") -> Table[Any]:
    character = table.only_actor(_ONE_AT_A_TIME)
    return _improved(open_rolls.require_open_roll(table, character), table, character, way)


@move(intent="any-time", title="A Fudge Point")
def improve_at_table(table: Table[Any], headline: Name, way: Way = "level") -> Table[Any]:
    character = table.only_actor(_ONE_AT_A_TIME)
    return _improved(open_rolls.require_known_roll(table, character, headline), table, character, way)
