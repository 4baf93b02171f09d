"""FUDGE Deryni as the app sees it."""

from secondwind.rules.deryni import amendments, edits, moves
from secondwind.rules.deryni.catalogue import DeryniRules
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.suggestion import suggest
from secondwind.rules.game import Game, by_name, public_functions

DERYNI = Game(
    title="FUDGE Deryni",
    character=DeryniCharacter,
    rule_set=DeryniRules,
    moves=public_functions(moves),
    edits=public_functions(edits) | by_name(suggest),
    amendments=public_functions(amendments),
)
