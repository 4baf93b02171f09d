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
    # No time passes, but what is left of a Turn that was begun at another table is dropped.
    (arrived,) = rejoined(character.game, [character.moved_to(campaign.table.moment)], campaign.table.moment)
    return replace(arrived, seat=Seat(campaign.id))


def rejoined(
    game: str, characters: Sequence[Character], moment: Moment, present: Sequence[Character] = ()
) -> tuple[Character, ...]:
    """Brought up to a table's time, and into whatever those `present` are doing."""
    move = Move("rejoin", tuple(each.id for each in characters))
    table = Table(moment, (*characters, *present), frozenset())
    return GAMES[game].make(move, table).table.characters[: len(characters)]
