"""FUDGE Deryni as the app sees it."""

from secondwind.core.game import Game, Players
from secondwind.games.deryni import foes, telling, wording
from secondwind.games.deryni.building import (
    edits,
    suggestion,  # noqa: F401 (they register edits)
)
from secondwind.games.deryni.catalogue.amendments import amendment
from secondwind.games.deryni.catalogue.entries import DeryniRules
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.fighting import moves  # noqa: F401 (it registers moves)
from secondwind.games.deryni.growth import moves as growing  # noqa: F401 (it registers moves)
from secondwind.games.deryni.play.moves import move


def _players() -> Players:
    from secondwind.games.deryni import players

    return players


DERYNI = Game(
    title="FUDGE Deryni",
    character=DeryniCharacter,
    rule_set=DeryniRules,
    wording=wording,
    telling=telling,
    moves=move,
    edits=edits.edit,
    notation=foes.load_notation,
    players=_players,
    amendments=amendment,
)
