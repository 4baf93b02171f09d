"""Typed lines, read at a table that is in no app."""

from secondwind.app.npc_creation import foe_parser_for
from secondwind.core.campaign import Campaign, GmTable
from secondwind.files import starter
from secondwind.games import GAMES


def parser(game="deryni", rules=None, foes=()):
    return foe_parser_for(Campaign(rules=rules or starter.rules(game), table=GmTable(foes=foes)))


def band(line, game="deryni", **table):
    (found,) = parser(game, **table).parse(line)
    return found


def shown(npc):
    return " | ".join(GAMES[npc.game].load_notation().describe(npc).values())
