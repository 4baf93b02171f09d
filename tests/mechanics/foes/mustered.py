"""Typed lines, read at a table that is in no app."""

from secondwind.app.npc_creation import muster_at
from secondwind.core.campaign import Campaign, GmTable
from secondwind.files import starter
from secondwind.games import GAMES


def muster(game="deryni", rules=None, foes=()):
    return muster_at(Campaign(rules=rules or starter.rules(game), table=GmTable(foes=foes)))


def band(line, game="deryni", **table):
    (found,) = muster(game, **table).bands(line)
    return found


def shown(npc):
    return " | ".join(GAMES[npc.game].load_notation().shown(npc).values())
