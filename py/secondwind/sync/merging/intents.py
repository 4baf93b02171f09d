"""Intents: a player's moves that touch others. Only the GM's table makes them, with its own dice."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from secondwind.core.character import Character
from secondwind.core.move import Move
from secondwind.core.record import Id
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.files import moves
from secondwind.files.arguments import user_parameters
from secondwind.files.records import digest
from secondwind.games import GAMES
from secondwind.mechanics import turns
from secondwind.sync.merging.player_moves import authorise_player_move
from secondwind.sync.protocol.messages import NumberedMove


def go_token(table: Table[Any]) -> str:
    """Names the go that is under way, without saying whose it is. Blank outside a fight."""
    round, up = turns.whose_go(table)
    return round and digest([table.moment.clock, round, up])


def read(table: Table[Any], character: Character, numbered: NumberedMove) -> Move:
    """Someone unseen gets the same refusal as someone who is not there, so that a guess learns nothing."""
    move = moves.read(GAMES[character.game], dict(numbered.move))
    # The table names it, so that a phone cannot reuse the id of another move or of a request.
    move = authorise_player_move(
        character, replace(move, id=digest([character.id, numbered.id])), intent=True
    )
    if set(_named(character, move)) - {each.id for each in table.characters if table.is_seen(each)}:
        raise Refusal(f"{character.title} can see nobody like that at the table.")
    return move


def is_in_time(table: Table[Any], character: Character, numbered: NumberedMove, *, fresh: bool) -> bool:
    """If not, the GM may have entered the same move by now, and so it is offered to her."""
    move = read(table, character, numbered)
    if is_an_answer(move):
        return True
    if GAMES[character.game].declared(move).intent != "go" or not (numbered.go or character.round):
        return fresh
    if numbered.go != go_token(table):
        return False
    if turns.whose_go(table)[1] != character.id:
        raise Refusal(f"It is not the go of {character.title}.")
    return True


def is_an_answer(move: Move) -> bool:
    """It counts however late it comes, for as long as its request waits."""
    return "request" in move.arguments


def title_of(character: Character, move: Move, names: Mapping[str, str]) -> str:
    """`names` are by id."""
    others = (names[id] for id in _named(character, move) if id in names)
    return " ".join([GAMES[character.game].title_of(move), *others])


def _named(character: Character, move: Move) -> list[str]:
    parameters = user_parameters(GAMES[character.game].moves[move.name])
    return [value for name, value in move.arguments.items() if parameters[name].annotation == Id]
