"""Builds in few words: `bought("combat", 2, good="Sword, Lance")`."""

from dataclasses import replace

from secondwind.files import starter

RULES = starter.rules("deryni")


def bought(group, points=1, method="broad", **picks):
    slots = [{"name": name, "level": level} for level, names in picks.items() for name in names.split(", ")]
    return {"group": group, "points": points, "method": method, "picks": slots}


def focused(group, points=1, **picks):
    return bought(group, points, "focused", **picks)


def general(**picks):
    return bought("", 1, "general", **picks)


def held(*names, **levels):
    """Gifts or Faults."""
    return [{"name": name} for name in names] + [{"name": name, "levels": n} for name, n in levels.items()]


def under(rules, character):
    return replace(character, rules=rules)


def bent(character):
    return {remark.key: remark.text for remark in character.bent_rules()}


def levels(character, *names):
    return [None if level is None else str(level) for level in map(character.skills.level, names)]
