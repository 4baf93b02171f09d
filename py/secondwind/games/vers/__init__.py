"""VERS."""

from secondwind.core.game import Game
from secondwind.games.vers import (
    actions,
    called_rolls,
    change_roll,
    condition_moves,
    dice_rolls,
    discipline,
    edits,
    growth_moves,
    momentum,
    recovery,
    refills,
    turns,
)
from secondwind.games.vers.attacks import moves as attacks
from secondwind.games.vers.attacks import stunts
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.foes import load_notation
from secondwind.mechanics import requests
from secondwind.mechanics.catalogue import amendments
from secondwind.mechanics.growth import moves as ledger

VERS = Game(
    VersCharacter,
    mechanics=(
        *(requests, amendments, ledger, growth_moves, edits),
        *(dice_rolls, called_rolls, change_roll, momentum),
        *(actions, turns, refills, condition_moves, discipline, recovery, attacks, stunts),
    ),
    load_notation=load_notation,
)
