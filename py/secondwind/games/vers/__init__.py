"""VERS: Fatigue and Energy."""

from secondwind.core.game import Game
from secondwind.games.vers import actions, condition_moves, dice_rolls, edits, refills, turns
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.foes import load_notation

VERS = Game(
    "VERS", VersCharacter, (edits, dice_rolls, actions, turns, refills, condition_moves), load_notation
)
