"""Building steps that are more than setting one field."""

from dataclasses import replace
from typing import Literal

from secondwind.core.pins import Pin, index_of
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.registry import Registry
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import Build, TraitPick
from secondwind.games.deryni.building.purchase import Method, Pick, Points, Purchase
from secondwind.games.deryni.catalogue.entries import POWER, STAMINA, Blood, DeryniRules, find
from secondwind.games.deryni.character import DeryniCharacter

edit = Registry[DeryniCharacter]()


@edit
def buy(
    character: DeryniCharacter,
    method: Method,
    points: Points,
    group: Name = "",
    purchase: Pin | None = None,
) -> DeryniCharacter:
    """A new purchase or, with its pin, another size for an old one, which keeps its skills."""
    if method != "general" and not group:
        raise Refusal("Choose a skill group first.")
    purchases = dict(enumerate(character.build.purchases))
    index = len(purchases) if purchase is None else index_of(character.build.purchases, purchase, "purchase")
    old = purchases.get(index, Purchase())
    purchases[index] = replace(old, method=method, points=points, group="" if method == "general" else group)
    return replace(character, build=replace(character.build, purchases=tuple(purchases.values())))


@edit
def pick_skill(
    character: DeryniCharacter, purchase: Pin, level: Level, skill: Name, replacing: Pin | None = None
) -> DeryniCharacter:
    """Put a skill, by name, in a slot. One that this purchase holds already changes places with it."""
    if not skill.strip():
        raise Refusal("Type the skill's name first.")
    purchases = list(character.build.purchases)
    bought = index_of(purchases, purchase, "slot")
    slot = None if replacing is None else index_of(purchases[bought].picks, replacing, "slot")
    entry = character.rules.skill("", skill)
    new = Pick(entry.name, level, entry.id) if entry else Pick(skill.strip(), level)
    skill_of, picks = character.skills.skill_of, dict(enumerate(purchases[bought].picks))
    held = next((index for index, pick in picks.items() if skill_of(pick).id == skill_of(new).id), None)
    if held is not None and held != slot:
        moved = picks.pop(held)
        if slot is not None:
            picks[held] = replace(picks[slot], level=moved.level)
    picks[-1 if slot is None else slot] = new
    purchases[bought] = replace(purchases[bought], picks=tuple(picks.values()))
    return replace(character, build=replace(character.build, purchases=tuple(purchases)))


@edit
def take_trait(character: DeryniCharacter, shelf: Literal["gifts", "faults"], name: Name) -> DeryniCharacter:
    if not name.strip():
        raise Refusal("Type its name first.")
    build, rules = character.build, character.rules
    entry = find(rules.gifts if shelf == "gifts" else rules.faults, "", name)
    pick = TraitPick(entry.name, entry.levels, entry.id) if entry else TraitPick(name.strip())
    if shelf == "gifts":
        return replace(character, build=replace(build, gifts=(*build.gifts, pick)))
    return replace(character, build=replace(build, faults=(*build.faults, pick)))


@edit
def set_attribute(character: DeryniCharacter, attribute: Name, level: Level) -> DeryniCharacter:
    """Power left at its blood's level is not a choice, so it follows a change of blood."""
    attributes = {**character.build.attributes, attribute: level}
    if attribute == POWER and level == character.traits.blood.power:
        del attributes[POWER]
    return replace(character, build=replace(character.build, attributes=attributes))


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
