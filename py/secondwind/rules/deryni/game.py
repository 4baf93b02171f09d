"""FUDGE Deryni as the app sees it."""

from secondwind.rules.deryni.building import edits
from secondwind.rules.deryni.building.suggestion import suggest
from secondwind.rules.deryni.catalogue import amendments
from secondwind.rules.deryni.catalogue.entries import DeryniRules
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.play import moves
from secondwind.rules.game import Game, by_name, public_functions

DERYNI = Game(
    title="FUDGE Deryni",
    character=DeryniCharacter,
    rule_set=DeryniRules,
    moves=public_functions(moves),
    edits=public_functions(edits) | by_name(suggest),
    amendments=public_functions(amendments),
)
