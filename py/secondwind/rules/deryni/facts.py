"""A Deryni character in words."""

from collections.abc import Iterator

from secondwind.rules.deryni.building.build import BACKGROUND
from secondwind.rules.deryni.building.skills import Skills
from secondwind.rules.deryni.building.traits import Traits
from secondwind.rules.deryni.play.state import DeryniPlay
from secondwind.rules.formatting import count, signed
from secondwind.rules.sheet import Fact


def background(traits: Traits) -> Iterator[Fact]:
    build = traits.build
    if build.age is not None:
        yield Fact("Background", "Age", str(build.age))
    yield Fact("Background", "Blood", traits.blood.name)
    for key, label in BACKGROUND.items():
        if text := getattr(build, key).strip():
            yield Fact("Story", label, text)


def sheet(skills: Skills) -> Iterator[Fact]:
    traits = skills.traits
    for attribute, level in traits.attributes:
        yield Fact("Attributes", attribute.name, str(level))
    for standing in skills.learned:
        yield Fact("Skills", standing.skill.name, str(standing.level))
    for default in skills.defaults.values():
        if not default.lost:
            yield Fact("Defaults", default.group.name, str(default.group.default))
    for section, held in (("Gifts", traits.gifts), ("Faults", traits.faults)):
        for trait in held:
            yield Fact(section, trait.name, f"({count(trait.levels, 'level')})" if trait.levels > 1 else "")
    for purchase in traits.build.purchases:
        yield Fact("Points", traits.title_of(purchase), f"{purchase.points} {purchase.method}")
    yield Fact("Points", "Spent", f"{traits.points.spent} of {traits.points.given}")


def play(state: DeryniPlay, status: str, boxes: int, pool: int) -> Iterator[Fact]:
    yield Fact("Fatigue", "Condition", status)
    yield Fact("Fatigue", "Stamina", f"{state.stamina_marked} of {boxes} marked")
    if pool:
        yield Fact("Fatigue", "Power", f"{state.power_marked} of {pool} marked")
    if state.combat:
        yield Fact("Fatigue", "Combat", f"{state.combat.queued} queued")
    if state.fudge_points:
        yield Fact("In play", "Fudge Points", str(state.fudge_points))
    for modifier in state.counted_modifiers:
        yield Fact("In play", modifier.title, signed(modifier.value))
    for note in state.long_term:
        if note.effect:
            yield Fact("In play", "Long-term effect", note.effect)
