"""Plain Fudge: any GM's own Fudge game."""

from secondwind.core.game import Game
from secondwind.fudge import called_rolls, contests, fighting, fudge_points, improve_roll, rolls
from secondwind.fudge.building import edits
from secondwind.fudge.fatigue import activities, combat_costs, long_term, night, resting, spending, stay_awake
from secondwind.fudge.growth import moves as awards
from secondwind.games.plain_fudge import healing
from secondwind.games.plain_fudge.building import edits as own_edits
from secondwind.games.plain_fudge.building import suggestion
from secondwind.games.plain_fudge.character import PlainCharacter
from secondwind.games.plain_fudge.fights import alone, moves, rounds
from secondwind.games.plain_fudge.foes import load_notation
from secondwind.mechanics import clock, modifiers, requests, turns
from secondwind.mechanics.catalogue import amendments
from secondwind.mechanics.growth import moves as growth

PLAIN_FUDGE = Game(
    PlainCharacter,
    mechanics=(
        *(clock, turns, requests, modifiers, rolls, called_rolls, contests, fudge_points, improve_roll),
        *(edits, amendments, growth, awards),
        *(spending, resting, activities, night, stay_awake, combat_costs, long_term),
        *(fighting, own_edits, suggestion, healing, rounds, moves, alone),
    ),
    load_notation=load_notation,
)
