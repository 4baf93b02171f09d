"""The games on offer."""

from secondwind.games.deryni import DERYNI
from secondwind.games.vers import VERS

GAMES = {game.id: game for game in (DERYNI, VERS)}
