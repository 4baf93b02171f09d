"""Some who fight, and their attacks in a line."""

from dataclasses import replace

from secondwind.games.vers.attacks.aiming import Aim
from tests.playing import do
from tests.support import vers


def hero(id="ann", options=None, play=None, **build):
    """Attack 5 with a long sword for 5, Dodge 3, Discipline 3, and 3 to resist an Injury."""
    sword = {"name": "Close Combat", "rank": 3, "attribute": "agility"}
    build = {
        "strength": 2,
        "agility": 2,
        "intuition": 1,
        "skills": [sword],
        "weapons": ["long-sword"],
        **build,
    }
    return vers(id=id, options={"power_level": 3, **(options or {})}, play=play, **build)


def foe(id="orc", **build):
    """The same numbers, so each needs 12 or less to hit the other."""
    return replace(hero(id, **build), npc=True)


def strike(who="ann", target="orc", total=12, aim=None, **more):
    return do.strike(target, Aim(**aim or {}), total=total, who=who, **more)


def held(character):
    return dict(character.play.conditions)
