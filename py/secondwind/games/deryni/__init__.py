"""FUDGE Deryni."""

from secondwind.core.game import Game
from secondwind.fudge import called_rolls, contests, fighting, fudge_points, improve_roll, rolls
from secondwind.fudge.attacks import moves as attacks
from secondwind.fudge.building import edits
from secondwind.fudge.fatigue import activities, combat_costs, long_term, night, resting, spending, stay_awake
from secondwind.fudge.growth import moves as awards
from secondwind.games.deryni import item_points, ritual
from secondwind.games.deryni.ageing import moves as ageing
from secondwind.games.deryni.building import quick_npc, suggestion
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.foes import load_notation
from secondwind.games.deryni.wounds import mending, survival, treatment
from secondwind.mechanics import clock, modifiers, requests, turns
from secondwind.mechanics.catalogue import amendments
from secondwind.mechanics.growth import moves as growth

DERYNI = Game(
    DeryniCharacter,
    mechanics=(
        *(
            clock,
            turns,
            requests,
            modifiers,
            rolls,
            called_rolls,
            contests,
            fudge_points,
            improve_roll,
            item_points,
        ),
        *(edits, quick_npc, suggestion, amendments, growth, awards, ageing),
        *(spending, resting, activities, night, stay_awake, combat_costs, long_term, ritual),
        *(fighting, attacks, mending, survival, treatment),
    ),
    load_notation=load_notation,
)
