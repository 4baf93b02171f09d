"""The games on offer. A game's id also names its views package and its starter content."""

from secondwind.games.deryni.game import DERYNI
from secondwind.games.vers.game import VERS

GAMES = {game.id: game for game in (DERYNI, VERS)}
