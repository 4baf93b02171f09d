"""The part of a rule set that one character uses, small enough for a QR code."""

from collections.abc import Iterable
from dataclasses import replace

from secondwind.rules.deryni.catalogue import RANK, DeryniRules, E
from secondwind.rules.deryni.skills import Skills


def excerpt(skills: Skills) -> DeryniRules:
    traits, rules = skills.traits, skills.traits.rules
    used = skills.standings
    # A group that was not bought is needed only to show that a General pick is listed somewhere.
    general = {skill.id for purchase, _, skill in skills.picks if purchase.method == "general"}
    groups = [
        replace(group, skills=tuple(skill.id for skill in rules.skills_of(group) if skill.id in wanted))
        for group in rules.groups
        for wanted in [used if group.id in skills.defaults else general]
    ]
    rank = next(level for attribute, level in traits.attributes if attribute.id == RANK)
    return replace(
        rules,
        attributes=_bare(rules.attributes),
        groups=_bare(group for group in groups if group.skills or group.id in skills.defaults),
        skills=_bare(skill for skill in rules.skills if skill.id in used),
        gifts=_bare({gift.entry.id: gift.entry for gift in traits.gifts if gift.entry}.values()),
        faults=_bare({fault.entry.id: fault.entry for fault in traits.faults if fault.entry}.values()),
        ranks=_bare(each for each in rules.ranks if each.level == rank),
        bloods=_bare(each for each in rules.bloods if each == traits.blood),
        scores=(),
    )


def _bare(entries: Iterable[E]) -> tuple[E, ...]:
    return tuple(replace(entry, note="") for entry in entries)
