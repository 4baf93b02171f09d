"""VERS: Fatigue and Energy."""

from secondwind.core.game import Game
from secondwind.games.vers import acting, edits, injuries, refills, rolling, turn
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.foes import load_notation

VERS = Game("VERS", VersCharacter, (edits, rolling, acting, turn, refills, injuries), load_notation)
