"""Sitting down at a table."""

from collections.abc import Sequence
from dataclasses import replace

from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character, Seat
from secondwind.rules.games import GAMES
from secondwind.rules.moment import Moment
from secondwind.rules.moves import Move
from secondwind.rules.table import Table


def seated_at(character: Character, campaign: Campaign | None) -> Character:
    if campaign is None or campaign.table is None or campaign.game != character.game:
        return character
    return replace(starting_afresh(character.moved_to(campaign.table.moment)), seat=Seat(campaign.id))


def starting_afresh(character: Character) -> Character:
    """Without what is left of a Turn that was begun at another table. No time passes."""
    return rejoined(character.game, [character], character.play.moment)[0]


def rejoined(
    game: str, characters: Sequence[Character], moment: Moment, present: Sequence[Character] = ()
) -> tuple[Character, ...]:
    """Brought up to a table's time, and into whatever those `present` are doing."""
    move = Move("rejoin", tuple(each.id for each in characters))
    table = Table(moment, (*characters, *present), frozenset())
    return GAMES[game].make(move, table).table.characters[: len(characters)]
