"""Sitting down at a table."""

from dataclasses import replace

from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character, Seat
from secondwind.rules.games import GAMES
from secondwind.rules.table import Table


def seated_at(character: Character, campaign: Campaign | None) -> Character:
    if campaign is None or campaign.table is None or campaign.game != character.game:
        return character
    return replace(starting_afresh(character.moved_to(campaign.table.moment)), seat=Seat(campaign.id))


def starting_afresh(character: Character) -> Character:
    """Without what is left of a Turn that was begun at another table. No time passes."""
    rejoined: Character = GAMES[character.game].moves["rejoin"](Table.of_one(character)).characters[0]
    return rejoined
