"""VERS: Fatigue and Energy."""

from secondwind.core.game import Game
from secondwind.games.vers import actions, called_rolls, condition_moves, dice_rolls, edits, refills, turns
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.foes import load_notation
from secondwind.mechanics import requests

VERS = Game(
    "VERS",
    VersCharacter,
    (edits, requests, dice_rolls, called_rolls, actions, turns, refills, condition_moves),
    load_notation,
)
