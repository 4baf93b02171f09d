"""An NPC from the two levels that fatigue needs."""

from dataclasses import replace

from secondwind.core.mechanic import edit
from secondwind.fudge.content import POWER, STAMINA
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import Build
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.content import Blood, DeryniRules


@edit
def quick_npc(
    character: DeryniCharacter, stamina: Level = Level.FAIR, power: Level | None = None
) -> DeryniCharacter:
    if power is None:
        return replace(character, build=Build(attributes={STAMINA: stamina}))
    blood = blood_nearest(character.rules, power)
    return replace(character, build=Build(blood=blood.id, attributes={STAMINA: stamina, POWER: power}))


def blood_nearest(rules: DeryniRules, power: Level) -> Blood:
    bloods = [(abs(each.power - power), each) for each in rules.bloods if each.power is not None]
    return min(bloods, key=lambda each: each[0], default=(0, Blood("Deryni")))[1]
