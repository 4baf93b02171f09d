"""Choosing what a character carries and wears."""

from dataclasses import replace

from secondwind.core.record import Name
from secondwind.games.deryni.building.edits import edit
from secondwind.games.deryni.character import DeryniCharacter


@edit
def arm(character: DeryniCharacter, weapons: tuple[Name, ...] = (), armour: Name = "") -> DeryniCharacter:
    armed = replace(character, build=replace(character.build, weapons=weapons, armour=armour))
    combat = armed.play.combat
    # Or else the weapon of the last blow would stay in hand.
    if combat and combat.aim and weapons != character.build.weapons:
        return armed.in_combat(aim=replace(combat.aim, weapon="", skill=""))
    return armed
