"""Fighters to hand, and how they stand."""

from dataclasses import replace

from tests.support import deryni


def fighter(id, *, npc=False, points=0, skills=(), **build):
    """`skills` is {name: level}."""
    picks = [{"name": name, "level": str(level)} for name, level in dict(skills).items()]
    play = {"fudge_points": points, **build.pop("play", {})}
    return replace(
        deryni(id=id, play=play, purchases=[{"method": "general", "picks": picks}], **build), npc=npc
    )


KNIGHT = fighter("knight", points=5, skills={"Sword": "Good", "Shield": "Good"}, armour="mail")
BANDIT = fighter("bandit", npc=True, skills={"Sword": "Fair"}, armour="leather")
PRIEST = fighter("priest", points=5, age=52, skills={"First Aid": "Good"})


def wounds(character):
    return [each.level for each in character.play.wounds]


def due(character):
    return character.tests_due
