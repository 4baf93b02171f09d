"""A legal character from a concept, an age and a blood, under whatever catalogue the campaign has."""

from collections.abc import Mapping
from dataclasses import field, replace

from secondwind.core.mechanic import edit
from secondwind.core.record import Count, Name, Text
from secondwind.core.rule_set import Entry, find
from secondwind.fudge.attacks.moves import arm
from secondwind.fudge.building.edits import take_trait
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.content import Group, Skill
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.bent import above_power
from secondwind.games.deryni.building.build import Build, Purchase
from secondwind.games.deryni.character import DeryniCharacter

# Points for the first group, the second and so on. Later groups get the last figure.
_DEPTH = (3, 2)


class Concept(Entry):
    """Lists hold catalogue ids, most wanted first. Whatever a campaign lacks is passed over."""

    groups: tuple[Name, ...] = ()
    skills: tuple[Name, ...] = ()
    attributes: Mapping[str, Level] = field(default_factory=dict)
    gifts: tuple[Name, ...] = ()
    fault: Name = ""
    strengths: Text = ""
    weaknesses: Text = ""
    weapons: tuple[Name, ...] = ()
    armour: Name = ""
    gear: Text = ""


@edit
def suggest(character: DeryniCharacter, concept: Concept, age: Count, blood: Name) -> DeryniCharacter:
    rules = character.rules
    attributes = {key: level for key, level in concept.attributes.items() if find(rules.attributes, key)}
    plain = Build(age=age, blood=blood, strengths=concept.strengths, weaknesses=concept.weaknesses)
    character = replace(character, build=plain)
    character = _if_legal(character, replace(character, build=replace(plain, attributes=attributes)))
    if fault := find(rules.faults, concept.fault):
        character = _if_legal(character, take_trait(character, "faults", fault.name))
    for gift in filter(None, (find(rules.gifts, key) for key in concept.gifts)):
        character = _if_legal(character, take_trait(character, "gifts", gift.name))
    for place, group in enumerate(_groups(character, concept)):
        points = min(character.traits.points.left, _DEPTH[min(place, len(_DEPTH) - 1)])
        options = (_filled(character, concept, group, each) for each in range(points, 0, -1))
        if purchase := next(filter(None, options), None):
            character = character.with_build(purchases=(*character.build.purchases, purchase))
    return _armed(character, concept).with_starting_gear(concept.gear)


def _armed(character: DeryniCharacter, concept: Concept) -> DeryniCharacter:
    """With the concept's weapons whose skills were learned and, if there are any, its armour."""
    rules, learned = character.rules, {each.skill.id for each in character.grown.learned}
    listed = filter(None, (find(rules.weapons, key) for key in concept.weapons))
    weapons = tuple(
        each.id for each in listed if (skill := rules.skill(each.rolled_with)) and skill.id in learned
    )
    armour = find(rules.armour, concept.armour) if weapons and concept.armour else None
    return arm(character, weapons, armour.id if armour else "")


def _if_legal(before: DeryniCharacter, after: DeryniCharacter) -> DeryniCharacter:
    return before if after.bent_rules() else after


def _groups(character: DeryniCharacter, concept: Concept) -> list[Group]:
    """The concept's groups, then the rest. Deryni skills come second for those who can use them."""
    rules = character.rules
    wanted = {group.id: group for key in concept.groups if (group := find(rules.groups, key))}
    groups = list((wanted | {group.id: group for group in rules.groups}).values())
    magical = [group for group in groups if any(skill.arcane for skill in rules.skills_of(group))]
    plain = [group for group in groups if group not in magical]
    if character.traits.power is None:
        return plain + magical
    return groups if groups[:1] == magical[:1] else plain[:1] + magical + plain[1:]


def _filled(character: DeryniCharacter, concept: Concept, group: Group, points: int) -> Purchase | None:
    """A broad purchase with every slot legally filled, if the group has the skills for it."""
    rules, skills = character.rules, character.skills
    elsewhere = {key for other in rules.groups if other != group for key in other.skills}
    taken = {skill.id for _, _, skill in skills.picks}

    def preference(skill: Skill) -> tuple[int, bool]:
        # A skill that two groups share can cost one of them its default.
        wish = concept.skills.index(skill.id) if skill.id in concept.skills else len(concept.skills)
        return wish, skill.id in elsewhere

    def fits(skill: Skill, level: Level) -> bool:
        known = skills.skill_levels.get(skill.id)
        wasted = skill.id in taken or (known is not None and known.learned and known.level >= level)
        return skills.open_to(skill) and not wasted and not above_power(character.traits, skill, level)

    purchase, picks = Purchase("broad", points, group.id), []
    on_offer = sorted(rules.skills_of(group), key=preference)
    for level, slots in purchase.slots.items():
        chosen = [skill for skill in on_offer if fits(skill, level)][:slots]
        if len(chosen) < slots:
            return None
        taken |= {skill.id for skill in chosen}
        picks += [Pick(skill.name, level, skill.id) for skill in chosen]
    return replace(purchase, picks=tuple(picks))
