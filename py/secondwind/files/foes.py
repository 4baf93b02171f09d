"""Foes as data: the stock ones, and those that version 2 kept only as typed lines.

Parsing a line needs its campaign's rules, which a migration step does not have, so it is parsed when the
campaign is read. Only the record and its rules decide the result, so all devices agree.
"""

from functools import cache
from typing import TYPE_CHECKING

from secondwind.core.campaign import Campaign, Foe
from secondwind.files import codec, starter
from secondwind.games import GAMES

if TYPE_CHECKING:
    from secondwind.mechanics.foes.parser import FoeParser


@cache
def _foes_in(file: str) -> tuple[Foe, ...]:
    return tuple(codec.read(each, Foe) for each in starter.content(file, ()))


def stock_foes(starter_name: str, *, of_version_2: bool = False) -> tuple[Foe, ...]:
    """A game whose stock has changed keeps the old one, for the lines that were typed against it."""
    return (_foes_in(f"{starter_name}-foes-v2") if of_version_2 else ()) or _foes_in(f"{starter_name}-foes")


def foe_parser(campaign: Campaign, foes: tuple[Foe, ...], *, of_version_2: bool = False) -> "FoeParser":
    # Imported here, as its patterns would otherwise be compiled at a first start and kept in the snapshot.
    from secondwind.mechanics.foes.parser import FoeParser

    game = GAMES[campaign.game]
    assert game.load_notation
    return FoeParser(
        game.load_notation(),
        game.character(rules=campaign.rules, npc=True),
        (*foes, *stock_foes(campaign.rules.starter_name, of_version_2=of_version_2)),
    )


def migrate_foe_lines(campaign: Campaign) -> Campaign:
    """Does nothing while the starter rules stand in for damaged ones, as a wrong parse would be saved."""
    table, game = campaign.table, campaign.game
    if table is None or campaign.rules.excerpt_of:
        return campaign
    if all(each.build_for(game) for each in table.foes) and all(each.bands for each in table.encounters):
        return campaign
    from secondwind.files.migrations import foe_lines

    parser = foe_parser(campaign, (), of_version_2=True)
    foes = tuple(each if each.build_for(game) else foe_lines.foe(parser, each) for each in table.foes)
    parser = foe_parser(campaign, foes, of_version_2=True)
    encounters = tuple(each if each.bands else foe_lines.encounter(parser, each) for each in table.encounters)
    return campaign.copy_with(table=table.copy_with(foes=foes, encounters=encounters))
