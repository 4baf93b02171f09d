"""VERS at a shared table, as `Players` describes it."""

import re
from dataclasses import replace

from secondwind.core.move import Move
from secondwind.core.text.formatting import signed
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.moves import VersTable

_OF_TIME = {"end_turn", "end_fight"}
_OWN = {"act", "roll", "release", "drop_breather", "refill", "suffer", "heal", "source", "correct"}


def as_a_players(move: Move) -> Move | None:
    if move.name == "breather":
        return replace(move, arguments={"waits": True})
    return move if move.name in _OWN | _OF_TIME else None


def takes_time(move: Move) -> bool:
    return move.name in _OF_TIME


def back_at(table: VersTable, character: VersCharacter) -> VersCharacter:
    return character.at(table.moment)


def after_editing(before: VersCharacter, after: VersCharacter) -> VersCharacter:
    return after.fitted_to_sheet()


def for_its_player(character: VersCharacter) -> VersCharacter:
    return character


def outward(character: VersCharacter) -> str:
    """Without its penalty, or how many times a condition is held."""
    return re.sub(
        r" \N{MULTIPLICATION SIGN}\d+", "", character.status.removesuffix(f" {signed(character.penalty)}")
    )


def has_met_the_party(table: VersTable, npc: VersCharacter) -> bool:
    """An action has no target, so only the GM can say."""
    return False


def whose_go(table: VersTable) -> tuple[str, str]:
    """A Turn has no order, and every tracker shows its number."""
    return "", ""


def latest_blows(character: VersCharacter) -> tuple[str, ...]:
    return ()
