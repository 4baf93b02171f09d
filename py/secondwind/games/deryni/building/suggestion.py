"""A legal character from a concept, an age and a blood, under whatever catalogue the campaign has."""

from dataclasses import replace

from secondwind.core.mechanic import edit
from secondwind.core.record import Count, Name, Text
from secondwind.core.rule_set import find
from secondwind.fudge.building import suggestion
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.content import Group, Skill
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.bent import above_power
from secondwind.games.deryni.building.build import Build, Purchase
from secondwind.games.deryni.character import DeryniCharacter

# Points for the first group, the second and so on. Later groups get the last figure.
_DEPTH = (3, 2)


class Concept(suggestion.Concept):
    fault: Name = ""
    strengths: Text = ""
    weaknesses: Text = ""


@edit
def suggest(character: DeryniCharacter, concept: Concept, age: Count, blood: Name) -> DeryniCharacter:
    plain = Build(age=age, blood=blood, strengths=concept.strengths, weaknesses=concept.weaknesses)
    character = suggestion.with_attributes(replace(character, build=plain), concept)
    character = suggestion.with_traits(character, "faults", [concept.fault])
    character = suggestion.with_traits(character, "gifts", concept.gifts)
    for place, group in enumerate(_groups(character, concept)):
        points = min(character.traits.points.left, _DEPTH[min(place, len(_DEPTH) - 1)])
        options = (_filled(character, concept, group, each) for each in range(points, 0, -1))
        if purchase := next(filter(None, options), None):
            character = character.with_build(purchases=(*character.build.purchases, purchase))
    return suggestion.equipped(character, concept)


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
