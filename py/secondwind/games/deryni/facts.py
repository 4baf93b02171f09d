"""A Deryni character as facts."""

from collections.abc import Iterator

from secondwind.core.facts import Fact
from secondwind.core.text.formatting import count, duration, number, signed
from secondwind.games.deryni.building.build import BACKGROUND
from secondwind.games.deryni.catalogue.entries import DeryniRules
from secondwind.games.deryni.fighting.equipment import Equipment
from secondwind.games.deryni.fighting.state import Wound
from secondwind.games.deryni.growth import lineage, years
from secondwind.games.deryni.growth.grown import Grown
from secondwind.games.deryni.play.state import DeryniPlay


def background(grown: Grown) -> Iterator[Fact]:
    build = grown.build
    if grown.age is not None:
        yield Fact("background.age", str(grown.age))
    yield Fact("background.blood", grown.built.traits.blood.name)
    for key in BACKGROUND:
        if text := getattr(build, key).strip():
            yield Fact(f"story.{key}", text)


def sheet(grown: Grown) -> Iterator[Fact]:
    skills, traits = grown.built, grown.built.traits
    for attribute, level in grown.attributes:
        yield Fact(f"attributes:{attribute.name}", str(level))
    for standing in grown.learned:
        yield Fact(f"skills:{standing.skill.name}", str(standing.level))
    for default in skills.defaults.values():
        if not default.lost:
            yield Fact(f"defaults:{default.group.name}", str(default.group.default))
    for section, held in (("gifts", grown.gifts), ("faults", traits.faults)):
        for trait in held:
            yield Fact(
                f"{section}:{trait.name}", f"({count(trait.levels, 'level')})" if trait.levels > 1 else ""
            )
    for purchase in traits.build.purchases:
        yield Fact(f"points:{traits.title_of(purchase)}", f"{purchase.points} {purchase.method}")
    yield Fact("points.spent", f"{traits.points.spent} of {traits.points.given}")


def growth(grown: Grown) -> Iterator[Fact]:
    if grown.growth.awards or grown.growth.birthdays or grown.growth.points:
        yield Fact("growth.points", number(grown.growth.points))
    if owed := years.owed(grown).levels:
        yield Fact("growth.owed", count(owed, "level"))
    for each in lineage.lineages(grown):
        yield Fact(f"growth:{each.entry.name}", f"({each.story})")


def play(state: DeryniPlay, status: str, boxes: int, pool: int) -> Iterator[Fact]:
    yield Fact("fatigue.condition", status)
    yield Fact("fatigue.stamina", f"{state.stamina_marked} of {boxes} marked")
    if pool:
        yield Fact("fatigue.power", f"{state.power_marked} of {pool} marked")
    if state.combat:
        yield Fact("fatigue.combat", f"{state.combat.queued} owed")
    if state.fudge_points:
        yield Fact("play.fudge_points", str(state.fudge_points))
    if state.item_points:
        yield Fact("play.item_points", str(state.item_points))
    for modifier in state.counted_modifiers:
        yield Fact(f"play:{modifier.title}", signed(modifier.value))
    for note in state.long_term:
        if note.effect:
            yield Fact("play.effect", note.effect)


def wounds(state: DeryniPlay, rules: DeryniRules) -> Iterator[Fact]:
    if state.wounds:
        named = (_described(each, rules, state.moment.clock) for each in state.wounds)
        yield Fact("play.wounds", ", ".join(named))
    if state.dead or state.knocked_out is not None:
        yield Fact("play.down", "Dead" if state.dead else "Knocked out")


def _described(wound: Wound, rules: DeryniRules, clock: int) -> str:
    said = {
        "test due": wound.untested,
        "treated": wound.treated,
        f"for {duration(clock - wound.since)}": clock > wound.since,
    }
    details = ", ".join(text for text, holds in said.items() if holds)
    return rules.wound(wound.level).name + f" ({details})" * bool(details)


def arms(equipment: Equipment) -> Iterator[Fact]:
    """They are facts of play, so that picking up a dagger does not unsettle an approval."""
    if equipment.carried:
        yield Fact("play.weapons", ", ".join(each.name for each in equipment.carried))
    if equipment.armour:
        yield Fact("play.armour", equipment.armour.name)
