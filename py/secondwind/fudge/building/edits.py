"""Building steps that are more than setting one field."""

from dataclasses import replace

from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.mechanic import edit
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import find
from secondwind.fudge.building.build import TraitList, TraitPick
from secondwind.fudge.building.purchase import Method, Pick, Points
from secondwind.fudge.character import F
from secondwind.fudge.content import FudgeRules
from secondwind.fudge.ladder import Level


@edit
def buy(
    character: F, method: Method, points: Points, group: Name = "", purchase: EntryRef | None = None
) -> F:
    """A new purchase or, with its ref, another size for an old one, which keeps its skills."""
    if method != "general" and not group:
        raise Refusal("Choose a skill group first.")
    purchases = dict(enumerate(character.build.purchases))
    index = len(purchases) if purchase is None else index_of(character.build.purchases, purchase, "purchase")
    old = purchases.get(index) or character.build.field_type("purchases")()
    purchases[index] = replace(old, method=method, points=points, group="" if method == "general" else group)
    return character.with_build(purchases=tuple(purchases.values()))


def pick_called(rules: FudgeRules, skill: str, level: Level) -> Pick:
    if not skill.strip():
        raise Refusal("Type the skill's name first.")
    entry = rules.skill("", skill)
    return Pick(entry.name, level, entry.id) if entry else Pick(skill.strip(), level)


@edit
def pick_skill(
    character: F, purchase: EntryRef, level: Level, skill: Name, replacing: EntryRef | None = None
) -> F:
    """Put a skill, by name, in a slot. One that this purchase holds already changes places with it."""
    purchases = list(character.build.purchases)
    bought = index_of(purchases, purchase, "slot")
    slot = None if replacing is None else index_of(purchases[bought].picks, replacing, "slot")
    new = pick_called(character.rules, skill, level)
    skill_of, picks = character.skills.skill_of, dict(enumerate(purchases[bought].picks))
    held = next((index for index, pick in picks.items() if skill_of(pick).id == skill_of(new).id), None)
    if held is not None and held != slot:
        moved = picks.pop(held)
        if slot is not None:
            picks[held] = replace(picks[slot], level=moved.level)
    picks[-1 if slot is None else slot] = new
    purchases[bought] = replace(purchases[bought], picks=tuple(picks.values()))
    return character.with_build(purchases=tuple(purchases))


@edit
def take_trait(character: F, list_id: TraitList, name: Name) -> F:
    if not name.strip():
        raise Refusal("Type its name first.")
    entry = find(character.rules.list_called(list_id).entries(character.rules), "", name)
    pick = TraitPick(entry.name, entry.levels, entry.id) if entry else TraitPick(name.strip())
    return character.with_build(**{list_id: (*getattr(character.build, list_id), pick)})


@edit
def set_attribute(character: F, attribute: Name, level: Level) -> F:
    """A level that another choice gives is not stored, so that it follows a change of that choice."""
    attributes = {**character.build.attributes, attribute: level}
    if level == character.traits.given_level(attribute):
        del attributes[attribute]
    return character.with_build(attributes=attributes)
