"""Bent rules, which the GM must approve, and reminders, which nobody must. Neither blocks a choice."""

from collections import Counter
from collections.abc import Iterator

from secondwind.core.facts import Fact
from secondwind.core.remark import Remark
from secondwind.core.text.formatting import count, listing
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import BACKGROUND
from secondwind.games.deryni.building.purchase import FOCUSED_LIMIT, GENERAL_LIMIT
from secondwind.games.deryni.building.skills import Skills
from secondwind.games.deryni.building.traits import Traits
from secondwind.games.deryni.catalogue.entries import (
    ATTRIBUTE_GIFT,
    FULL_BLOOD_GIFT,
    HUMAN,
    TRAINING_GIFT,
    Skill,
    Trait,
    name_of,
)

BLOCKED_FAULT = "blocked-deryni"


def bent_rules(skills: Skills) -> list[Remark]:
    traits = skills.traits
    found = [*_budgets(traits), *_purchases(traits), *_picks(skills), *_gifts(traits), *_power(traits)]
    return list({remark.key: remark for remark in found}.values())


def above_power(traits: Traits, skill: Skill, level: Level) -> bool:
    capped = skill.deryni_only and not traits.gift_levels(TRAINING_GIFT)
    return capped and traits.power is not None and level > traits.power


def missing_prerequisites(traits: Traits, entry: Trait) -> list[str]:
    """Two are known by the entry's id, so that they hold under every rule set that is already stored."""
    missing = []
    if entry.id == FULL_BLOOD_GIFT and not traits.blood.full:
        missing.append("Full blood")
    elif (entry.needs_blood or entry.id == BLOCKED_FAULT) and traits.power is None:
        missing.append("Deryni blood")
    if entry.needs_gift and not traits.gift_levels(entry.needs_gift):
        missing.append(name_of(traits.rules.gifts, entry.needs_gift))
    return missing


def repeatable(trait_id: str) -> bool:
    return trait_id == ATTRIBUTE_GIFT


def _budgets(traits: Traits) -> Iterator[Remark]:
    codes = ("points-overspent", "gifts-unpaid", "attributes-unpaid")
    for code, budget in zip(codes, traits.budgets, strict=True):
        if budget.left < 0:
            text = (
                f"{budget.title}: {budget.spent} spent with {budget.given} to spend, {-budget.left} too many."
            )
            yield Remark(code, text, budget.step)


def _purchases(traits: Traits) -> Iterator[Remark]:
    purchases = traits.build.purchases
    for method, limit, kind in (
        ("focused", FOCUSED_LIMIT, "fewer but better skills (focused)"),
        ("general", GENERAL_LIMIT, "any skills (General)"),
    ):
        spent = sum(each.points for each in purchases if each.method == method)
        if spent > limit:
            text = f"{spent} points for {kind}, where the limit is {limit}."
            yield Remark(f"{method}-limit", text, "skills")
    bought = Counter(group.id for group in map(traits.group_of, purchases) if group)
    for purchase in purchases:
        title, group = traits.title_of(purchase), traits.group_of(purchase)
        subject = group.id if group else "general"
        if group and bought[subject] > 1:
            yield Remark(
                "group-twice", f"{title} is bought {bought[subject]} times, not once.", "skills", subject
            )
        if purchase.method == "repeated":
            text = f"{title} repeats the 1-point purchase {purchase.points} times."
            yield Remark("repeated-point", text, "skills", subject)
        for level, free in purchase.free_slots.items():
            if free < 0:
                slots = purchase.slots.get(level, 0)
                text = (
                    f"{title} has {count(slots - free, f'{level} skill')} in {count(slots, f'{level} slot')}."
                )
                yield Remark("slots-overfilled", text, "skills", f"{subject}:{level}")


def _picks(skills: Skills) -> Iterator[Remark]:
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


def _gifts(traits: Traits) -> Iterator[Remark]:
    for kind, held in (("Gift", traits.gifts), ("Fault", traits.faults)):
        taken = Counter(trait.id for trait in held)
        for trait in held:
            if trait.entry is None:
                text = f"The campaign does not list the {kind} {trait.name}."
                yield Remark("trait-unlisted", text, "gifts", trait.name)
            elif missing := missing_prerequisites(traits, trait.entry):
                yield Remark("prerequisite", f"{trait.name} needs {listing(missing)}.", "gifts", trait.id)
            if taken[trait.id] > 1 and not repeatable(trait.id):
                text = f"The {kind} {trait.name} is taken {taken[trait.id]} times, not once."
                yield Remark("trait-repeated", text, "gifts", f"{kind.lower()}:{trait.id}")


def _power(traits: Traits) -> Iterator[Remark]:
    blood = traits.blood
    if not blood.full and traits.power != blood.power:
        text = f"Power is {traits.power}, where {blood.name} blood gives {blood.power}."
        yield Remark("power-changed", text, "attributes")


def reminders(name: str, traits: Traits) -> Iterator[Remark]:
    build = traits.build
    written = {"Name": name, "Age": "" if build.age is None else str(build.age)}
    written |= {Fact(f"story.{key}").label: getattr(build, key) for key in BACKGROUND}
    if blank := [label.lower() for label, text in written.items() if not text.strip()]:
        yield Remark("blank", f"Still blank: {', '.join(blank)}.", "background")
    if traits.blood.id != HUMAN and traits.blood not in traits.rules.bloods:
        yield Remark("blood-unlisted", f"The campaign does not list {traits.blood.name} blood.", "blood")
    for budget in traits.budgets:
        if budget.left > 0:
            yield Remark("unspent", f"{budget.title}: {budget.left} left to spend.", budget.step)
    for purchase in build.purchases:
        if empty := sum(free for free in purchase.free_slots.values() if free > 0):
            yield Remark(
                "empty-slots", f"{traits.title_of(purchase)} has {count(empty, 'empty slot')}.", "skills"
            )
    if unexplained := [
        each for each in bent_rules(Skills(traits)) if not build.reasons.get(each.key, "").strip()
    ]:
        yield Remark("no-reason", f"No reason is given for {count(len(unexplained), 'bent rule')}.", "review")
