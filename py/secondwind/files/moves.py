"""Moves to and from plain JSON values. A move is checked like a file, whether a form or a device gave it."""

from collections.abc import Iterable
from dataclasses import field
from typing import Any

from secondwind.core.game import Game
from secondwind.core.move import Move
from secondwind.core.record import Id, Name, Record
from secondwind.files import codec
from secondwind.files.arguments import Values, arguments_for, user_parameters
from secondwind.files.errors import Unreadable
from secondwind.games import TITLES


class _MoveRecord(Record):
    move: Name
    who: tuple[Id, ...]
    arguments: Values = field(default_factory=dict)
    dice: tuple[int, ...] = ()
    private: bool = False
    id: Id = ""


def from_form(
    game: Game, name: str, who: Iterable[str], values: Values, *, private: bool = False, id: str = ""
) -> Move:
    """A form may serve several moves, so it may hold more than this one asks for."""
    return Move(name, tuple(sorted(who)), arguments_for(game.moves[name], values), private=private, id=id)


def write(move: Move) -> Any:
    return codec.write(
        _MoveRecord(move.name, move.who, move.arguments, move.dice, move.private, move.id), lean=True
    )


def read(game: Game, data: object) -> Move:
    written = codec.read(data, _MoveRecord, ".move")
    if written.move not in game.moves:
        raise Unreadable(f"{TITLES[game.id]} has no move called “{written.move}”.")
    function = game.moves[written.move]
    if unexpected := written.arguments.keys() - user_parameters(function).keys():
        raise Unreadable(f"The move {written.move} takes no “{min(unexpected)[:60]}”.")
    arguments = arguments_for(function, written.arguments, typed=False)
    return Move(written.move, written.who, arguments, written.dice, written.private, written.id)
