"""What each method lets a character spend, and the rules that a build can bend."""

from collections.abc import Iterator
from math import ceil

from secondwind.core.budget import Budget
from secondwind.core.remark import Remark
from secondwind.core.text.formatting import count
from secondwind.fudge.building.bent import empty_slots, of_purchases
from secondwind.fudge.building.purchase import GIVES
from secondwind.fudge.building.skills import UNTRAINED, SkillLevel
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.building.build import PlainSkills, PlainTraits
from secondwind.games.plain_fudge.rules import PlainRules

# In the objective method, in skill levels.
AN_ATTRIBUTE_STEP, A_GIFT = 3, 6
GIFTS_TO_A_POWER = 2
_FOR_EASE = {"easy": -1, "average": 0, "hard": 1, "very-hard": 2}
# Five-Point's free Attribute steps, and its required Faults.
_FIVE_POINT_STEPS = _FIVE_POINT_FAULTS = 2


def free_steps(rules: PlainRules) -> int:
    usual = _FIVE_POINT_STEPS if rules.options.method == "five-point" else ceil(len(rules.attributes) / 2)
    return usual if rules.options.attribute_levels is None else rules.options.attribute_levels


def required_faults(rules: PlainRules) -> int:
    usual = _FIVE_POINT_FAULTS if rules.options.method == "five-point" else 0
    return usual if rules.options.required_faults is None else rules.options.required_faults


def cost_of(standing: SkillLevel) -> int:
    """In the objective method. A player's own skill is of average ease."""
    return standing.level - UNTRAINED + _FOR_EASE[getattr(standing.skill, "ease", "average")]


def skill_levels_spent(skills: PlainSkills) -> int:
    return sum(map(cost_of, skills.learned))


def _trait_terms(traits: PlainTraits, a_step: int, a_gift: int) -> list[tuple[str, int]]:
    rules, faults = traits.rules, sum(each.levels for each in traits.faults)
    steps, gifts, required = free_steps(rules), rules.options.free_gifts, required_faults(rules)
    terms = [
        (count(steps, "free Attribute step"), a_step * steps),
        (count(gifts, "free Gift"), a_gift * gifts),
        ("Faults" + f", beyond the {required} required" * bool(required), a_gift * max(0, faults - required)),
        *((f"{each.name} {rules.word(level)}", -a_step * level) for each, level in traits.attributes),
        *((each.name, -a_gift * each.levels) for each in traits.gifts),
        *((each.name, -a_gift * GIFTS_TO_A_POWER * each.levels) for each in traits.powers),
    ]
    return [term for term in terms if term[1]]


def budgets(skills: PlainSkills) -> dict[str, Budget]:
    """By the code of the rule that overspending it bends."""
    traits, options = skills.traits, skills.traits.rules.options
    if options.method == "objective":
        terms = (
            ("Free skill levels", options.skill_levels),
            *_trait_terms(traits, AN_ATTRIBUTE_STEP, A_GIFT),
            (count(len(skills.learned), "skill"), -skill_levels_spent(skills)),
        )
        return {"levels-overspent": Budget("Skill levels", "skills", terms)}
    if options.method == "five-point":
        spent = ((f"{traits.title_of(e)}, {GIVES[e.method]}", -e.points) for e in traits.build.purchases)
        return {
            "points-overspent": Budget(
                "Points for skills", "skills", (("For everyone", options.points), *spent)
            ),
            "traits-unpaid": Budget(
                "Attribute steps or Gifts", "attributes", tuple(_trait_terms(traits, 1, 1))
            ),
        }
    return {}


def bent_rules(skills: PlainSkills) -> Iterator[Remark]:
    traits, rules = skills.traits, skills.traits.rules
    options = rules.options
    for code, budget in budgets(skills).items():
        yield from budget.overspent(code)
    faults, required = sum(each.levels for each in traits.faults), required_faults(rules)
    if options.method != "subjective" and faults < required:
        yield Remark("faults-missing", f"{count(faults, 'Fault')} taken, of {required} required.", "gifts")
    if options.method == "objective":
        levels = [min(each.level, Level.SUPERB) for each in skills.learned]
        for level, most in ((Level.SUPERB, options.superb_skills), (Level.GREAT, options.great_skills)):
            if levels.count(level) > most:
                text = (
                    f"{count(levels.count(level), f'{rules.word(level)} skill')}, where the limit is {most}."
                )
                yield Remark(f"{level.name.lower()}-limit", text, "skills")
    if options.method == "five-point":
        yield from of_purchases(traits)
        if loose := len(traits.build.skills):
            yield Remark("slots-overfilled", f"{count(loose, 'skill')} in no slot.", "skills")


def reminders(name: str, skills: PlainSkills) -> Iterator[Remark]:
    if not name.strip():
        yield Remark("blank", "Still blank: name.", "background")
    for budget in budgets(skills).values():
        yield from budget.unspent()
    if skills.traits.rules.options.method == "five-point":
        yield from empty_slots(skills.traits)
