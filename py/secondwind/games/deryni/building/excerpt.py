"""The part of a rule set that one character uses, small enough for a QR code."""

from dataclasses import replace

from secondwind.fudge.content import UNARMED
from secondwind.games.deryni.ageing.state import DeryniGrown
from secondwind.games.deryni.content import DeryniFormer, DeryniRules


def excerpt(grown: DeryniGrown) -> DeryniRules:
    """The long lists are cut down. Bloods, Ranks and fatigue scores stay, as play may need any of them."""
    skills, traits, rules = grown.built, grown.built.traits, grown.built.traits.rules
    gained = {grown.entry_of(each).id for each in grown.growth.gains if each.kind == "skill"}
    used = gained | grown.skill_levels.keys()
    # A group that was not bought is needed only to show that a General pick is listed somewhere.
    general = {skill.id for purchase, _, skill in skills.picks if purchase.method == "general"}
    groups = [
        replace(group, skills=tuple(skill.id for skill in rules.skills_of(group) if skill.id in wanted))
        for group in rules.groups
        for wanted in [used if group.id in skills.defaults else general]
    ]
    by_blood = {key for blood in rules.bloods for key in blood.skills}
    held = {each.entry.id for each in (*grown.gifts, *traits.faults) if each.entry}
    held.update(rules.REQUIRED_IDS["gifts"])
    carried = (*traits.build.weapons, UNARMED.id)
    return replace(
        rules,
        groups=tuple(group for group in groups if group.skills or group.id in skills.defaults),
        skills=tuple(skill for skill in rules.skills if skill.id in used or skill.id in by_blood),
        gifts=tuple(gift for gift in rules.gifts if gift.id in held),
        faults=tuple(fault for fault in rules.faults if fault.id in held),
        former=DeryniFormer(
            bloods=tuple(blood for blood in rules.former.bloods if blood is traits.blood),
            weapons=tuple(each for each in rules.former.weapons if each.id in carried or each.skill in used),
            armour=tuple(armour for armour in rules.former.armour if armour.id == traits.build.armour),
        ),
    )
