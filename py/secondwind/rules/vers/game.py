"""VERS as the app sees it."""

from dataclasses import replace

from secondwind.rules.game import Game, Players
from secondwind.rules.vers import foes, moves, telling, wording
from secondwind.rules.vers.build import Attribute, Build
from secondwind.rules.vers.character import VersCharacter
from secondwind.rules.vers.edits import edit
from secondwind.rules.vers.options import VersRules


@edit
def quick_npc(character: VersCharacter, stamina: Attribute = 0, resolve: Attribute = 0) -> VersCharacter:
    return replace(character, build=Build(stamina, resolve))


def _players() -> Players:
    from secondwind.rules.vers import players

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
