"""A legal character from a concept, by the campaign's method and from whatever lists it has."""

from collections.abc import Iterable
from itertools import chain, islice, repeat

from secondwind.core.mechanic import edit
from secondwind.core.record import Name
from secondwind.core.rule_set import E, Entry
from secondwind.fudge.building import suggestion
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.building.budgets import required_faults
from secondwind.games.plain_fudge.building.build import Build, Purchase, Shield
from secondwind.games.plain_fudge.building.edits import set_skill
from secondwind.games.plain_fudge.character import PlainCharacter

# For the first skills. Any more are Fair.
_LEVELS = (Level.GREAT, Level.GREAT, Level.GOOD, Level.GOOD, Level.GOOD)
# With no budget to stop at, and with a large one.
_SUBJECTIVE_SKILLS, _MOST_SKILLS = 6, 20
_MOST_IN_A_GROUP = 3


class Concept(suggestion.Concept):
    powers: tuple[Name, ...] = ()
    faults: tuple[Name, ...] = ()
    shield: Shield = 0


@edit
def suggest(character: PlainCharacter, concept: Concept) -> PlainCharacter:
    rules = character.rules
    faults = [each.id for each in _wished_first(rules.faults, concept.faults)]
    character = character.copy_with(build=Build(shield=concept.shield))
    character = suggestion.with_traits(character, "faults", faults[: max(1, required_faults(rules))])
    character = suggestion.with_attributes(character, concept)
    character = suggestion.with_traits(character, "powers", concept.powers)
    character = suggestion.with_traits(character, "gifts", concept.gifts)
    with_skills = _with_purchases if rules.options.method == "five-point" else _with_skills
    return suggestion.equipped(with_skills(character, concept), concept)


def _wished_first(entries: Iterable[E], wishes: tuple[str, ...]) -> list[E]:
    def place(entry: Entry) -> int:
        return wishes.index(entry.id) if entry.id in wishes else len(wishes)

    return sorted(entries, key=place)


def _with_skills(character: PlainCharacter, concept: Concept) -> PlainCharacter:
    """Each at the best level that is wanted and can be paid for."""
    most = _SUBJECTIVE_SKILLS if character.rules.options.method == "subjective" else _MOST_SKILLS
    skills = islice(_wished_first(character.rules.skills, concept.skills), most)
    for skill, best in zip(skills, chain(_LEVELS, repeat(Level.FAIR)), strict=False):
        tries = (set_skill(character, skill.name, Level(each)) for each in range(best, skill.untrained, -1))
        character = next((each for each in tries if not each.bent_rules()), character)
    return character


def _with_purchases(character: PlainCharacter, concept: Concept) -> PlainCharacter:
    """In each group, the largest broad purchase that it has the skills to fill."""
    rules, left = character.rules, character.rules.options.points
    purchases, taken = list[Purchase](), set[str]()
    for group in _wished_first(rules.groups, concept.groups):
        skills = [
            each for each in _wished_first(rules.skills_of(group), concept.skills) if each.id not in taken
        ]
        for points in range(min(left, _MOST_IN_A_GROUP), 0, -1):
            levels = [level for level, slots in Purchase.CHART["broad", points].items() for _ in range(slots)]
            if len(levels) <= len(skills):
                picks = (Pick(each.name, level, each.id) for each, level in zip(skills, levels, strict=False))
                purchases.append(Purchase("broad", points, group.id, tuple(picks)))
                taken, left = taken | {each.id for each in purchases[-1].picks}, left - points
                break
    return character.with_build(purchases=tuple(purchases))
