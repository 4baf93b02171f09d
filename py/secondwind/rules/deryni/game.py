"""FUDGE Deryni as the app sees it."""

from secondwind.rules.deryni import foes, telling, wording
from secondwind.rules.deryni.building import arming, edits, suggestion  # noqa: F401 (they register edits)
from secondwind.rules.deryni.catalogue.amendments import amendment
from secondwind.rules.deryni.catalogue.entries import DeryniRules
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.fighting import moves  # noqa: F401 (it registers moves)
from secondwind.rules.deryni.growth import moves as growing  # noqa: F401 (it registers moves)
from secondwind.rules.deryni.play.moves import move
from secondwind.rules.game import Game, Players


def _players() -> Players:
    from secondwind.rules.deryni import players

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
