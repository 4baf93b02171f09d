"""VERS as the app sees it."""

from dataclasses import replace

from secondwind.core.game import Game, Players
from secondwind.games.vers import foes, moves, telling, wording
from secondwind.games.vers.build import Attribute, Build
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.edits import edit
from secondwind.games.vers.options import VersRules


@edit
def quick_npc(character: VersCharacter, stamina: Attribute = 0, resolve: Attribute = 0) -> VersCharacter:
    return replace(character, build=Build(stamina, resolve))


def _players() -> Players:
    from secondwind.games.vers import players

    return players


VERS = Game(
    title="VERS",
    character=VersCharacter,
    rule_set=VersRules,
    wording=wording,
    telling=telling,
    moves=moves.move,
    edits=edit,
    notation=foes.load_notation,
    players=_players,
)
