"""What a Power Level lets a build spend, and the rules that a build bends."""

from collections.abc import Iterator

from secondwind.core.budget import Budget
from secondwind.core.remark import Remark
from secondwind.core.text.formatting import number
from secondwind.games.vers.build import ATTRIBUTES, Build

# By Power Level.
_ATTRIBUTE_RANKS = (5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55)
_SKILL_RANKS = (5, 7, 10, 10, 13, 15, 20, 25, 30, 35, 40)
_GENERAL_POINTS = (0, 0, 5, 7, 10, 15, 25, 35, 50, 65, 80)
_CODES = ("attributes-overspent", "skills-overspent", "general-overspent")


def background_ranks(build: Build) -> int:
    return max(0, 2 * (build.logic + build.intuition))


def background_used(build: Build) -> int:
    return min(background_ranks(build), sum(max(0, each.rank) for each in build.skills if each.background))


def budgets(build: Build, level: int) -> tuple[Budget, Budget, Budget]:
    def budget(title: str, step: str, given: int, terms: list[tuple[str, int]]) -> Budget:
        return Budget(title, step, ((f"Power Level {level}", given), *(each for each in terms if each[1])))

    attributes = [(name.title(), -build.rank(name)) for name in ATTRIBUTES]
    skills = [(each.title, -max(0, each.rank)) for each in build.skills]
    general = [(each.title, -each.points) for each in (*build.advantages, *build.bought)]
    general += ((each.title, -each.points) for each in build.abilities)
    return (
        budget("Attribute ranks", "attributes", _ATTRIBUTE_RANKS[level], attributes),
        budget(
            "Skill ranks", "skills", _SKILL_RANKS[level], [("Background", background_used(build)), *skills]
        ),
        budget("General points", "abilities", _GENERAL_POINTS[level], general),
    )


def bent_rules(build: Build, level: int) -> Iterator[Remark]:
    for code, budget in zip(_CODES, budgets(build, level), strict=True):
        yield from budget.overspent(code)
    for skill in build.skills:
        attribute = build.rank(skill.attribute) if skill.attribute else 0
        if skill.rank + attribute > 2 * level:
            pair = f" and {skill.attribute.title()} {number(attribute)}" * bool(skill.attribute)
            limit = f"{skill.rank + attribute}, where the limit is {2 * level}"
            yield Remark("pair-limit", f"{skill.title} {skill.rank}{pair}: {limit}.", "skills", skill.id)
    for ability in build.abilities:
        if ability.rank > level:
            text = f"{ability.title} has rank {ability.rank}, where the limit is {level}."
            yield Remark("ability-limit", text, "abilities", ability.id)


def reminders(build: Build, level: int) -> Iterator[Remark]:
    """General points are left out: those that are not spent become Character Points."""
    for budget in budgets(build, level)[:2]:
        yield from budget.unspent()
    if free := background_ranks(build) - background_used(build):
        yield Remark("unspent", f"Free ranks for background skills: {free} left.", "skills", "background")
