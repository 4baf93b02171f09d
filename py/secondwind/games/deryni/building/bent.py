"""Bent rules, which the GM must approve, and reminders, which nobody must. Neither blocks a choice."""

from collections import Counter
from collections.abc import Iterator

from secondwind.core.facts import Fact
from secondwind.core.remark import Remark
from secondwind.core.rule_set import name_of
from secondwind.core.text.formatting import listing
from secondwind.fudge.building.bent import empty_slots, of_purchases
from secondwind.fudge.content import ATTRIBUTE_GIFT, Skill
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import BACKGROUND
from secondwind.games.deryni.building.skills import DeryniSkills
from secondwind.games.deryni.building.traits import DeryniTraits
from secondwind.games.deryni.content import HUMAN, TRAINING_GIFT


def bent_rules(skills: DeryniSkills) -> list[Remark]:
    traits = skills.traits
    found = [
        *traits.points.overspent("points-overspent"),
        *traits.gift_budget.overspent("gifts-unpaid"),
        *traits.steps.overspent("attributes-unpaid"),
        *of_purchases(traits),
        *_picks(skills),
        *_gifts(traits),
        *_power(traits),
    ]
    return list({remark.key: remark for remark in found}.values())


def above_power(traits: DeryniTraits, skill: Skill, level: Level) -> bool:
    capped = skill.arcane and not traits.gift_levels(TRAINING_GIFT)
    return capped and traits.power is not None and level > traits.power


def repeatable(trait_id: str) -> bool:
    return trait_id == ATTRIBUTE_GIFT


def _picks(skills: DeryniSkills) -> Iterator[Remark]:
    traits = skills.traits
    for purchase in traits.build.purchases:
        group, listed = traits.group_of(purchase), {skill.id for skill in skills.on_offer(purchase)}
        for pick in purchase.picks:
            skill = skills.skill_of(pick)
            if skill.id not in listed:
                where = f"the {group.name} group" if group else "any group"
                yield Remark("skill-unlisted", f"{skill.name} is not listed in {where}.", "skills", skill.id)
            if not skills.open_to(skill):
                yield Remark("needs-blood", f"{skill.name} needs Deryni blood.", "skills", skill.id)
            if above_power(traits, skill, pick.level):
                training = name_of(traits.rules.gifts, TRAINING_GIFT)
                text = f"{skill.name} is {pick.level}, above {traits.power} Power, without {training}."
                yield Remark("above-power", text, "skills", skill.id)


def _gifts(traits: DeryniTraits) -> Iterator[Remark]:
    for kind, held in (("Gift", traits.gifts), ("Fault", traits.faults)):
        taken = Counter(trait.id for trait in held)
        for trait in held:
            if trait.entry is None:
                text = f"The campaign does not list the {kind} {trait.name}."
                yield Remark("trait-unlisted", text, "gifts", trait.name)
            elif missing := traits.missing_prerequisites(trait.entry):
                yield Remark("prerequisite", f"{trait.name} needs {listing(missing)}.", "gifts", trait.id)
            if taken[trait.id] > 1 and not repeatable(trait.id):
                text = f"The {kind} {trait.name} is taken {taken[trait.id]} times, not once."
                yield Remark("trait-repeated", text, "gifts", f"{kind.lower()}:{trait.id}")


def _power(traits: DeryniTraits) -> Iterator[Remark]:
    blood = traits.blood
    if not blood.full and traits.power != blood.power:
        text = f"Power is {traits.power}, where {blood.name} blood gives {blood.power}."
        yield Remark("power-changed", text, "attributes")


def reminders(name: str, traits: DeryniTraits) -> Iterator[Remark]:
    build = traits.build
    written = {"Name": name, "Age": "" if build.age is None else str(build.age)}
    written |= {Fact(f"story.{key}").label: getattr(build, key) for key in BACKGROUND}
    if blank := [label.lower() for label, text in written.items() if not text.strip()]:
        yield Remark("blank", f"Still blank: {', '.join(blank)}.", "background")
    if traits.blood.id != HUMAN and traits.blood not in traits.rules.bloods:
        yield Remark("blood-unlisted", f"The campaign does not list {traits.blood.name} blood.", "blood")
    for budget in traits.budgets:
        yield from budget.unspent()
    yield from empty_slots(traits)
