"""A catalogue entry as a row of words: what the GM's form and a pasted list both give."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from secondwind.rules.deryni.catalogue import (
    Blood,
    DeryniRules,
    Group,
    Rank,
    Score,
    Shelf,
    Skill,
    Trait,
    name_of,
)
from secondwind.rules.fudge.ladder import BY_WORD
from secondwind.rules.refusal import Refusal
from secondwind.rules.rule_set import Entry
from secondwind.rules.words import DAY, HOUR, MINUS

Row = Mapping[str, str]
DERYNI_ONLY_MARK = "*"


@dataclass(frozen=True)
class Column:
    label: str
    kind: Literal["line", "text", "level", "level-or-none", "yes-no", "kind"] = "line"
    hint: str = ""


@dataclass(frozen=True)
class Layout:
    """A shelf's columns. A plain line reads `Name (bracketed): after the colon`."""

    entry: type[Entry]
    noun: str
    columns: Mapping[str, Column]
    bracketed: str
    after_colon: str
    example: str


def _columns(**middle: Column) -> dict[str, Column]:
    return {"name": Column("Name"), **middle, "note": Column("Description", "text")}


_TRAIT = {
    **_columns(levels=Column("Levels", hint="A number, or 1+ if the player may take more.")),
    "needs_blood": Column("Needs Deryni blood", "yes-no"),
    "needs_gift": Column("Needs the Gift"),
}
_GROUP = _columns(
    default=Column("Default", "level"),
    skills=Column("Skills", "text", "With commas between. A * after a new skill makes it Deryni-only."),
)
_SKILL = _columns(
    groups=Column("Groups", hint="With commas between."), deryni_only=Column("Deryni only", "yes-no")
)
_BLOOD = _columns(
    power=Column("Power", "level-or-none"),
    skills=Column("Starting skills", "text", "Each with its steps from Power: Shields 0, Rapport -1"),
    full=Column("Full blood", "yes-no", "Costs the Full Blood Gift, and may trade Power freely."),
)
_SCORE = _columns(
    cost=Column("Score", hint="A number, or a rate: 1 per 2 hours"), kind=Column("Kind", "kind")
)
LAYOUTS: Mapping[Shelf, Layout] = {
    "groups": Layout(
        Group, "skill group", _GROUP, "default", "skills", "Seafaring (Mediocre): Sailing, Rowing"
    ),
    "skills": Layout(Skill, "skill", _SKILL, "groups", "note", "Rowing (Outdoor): Small boats"),
    "gifts": Layout(Trait, "Gift", _TRAIT, "levels", "note", "Sea Legs (1): Never seasick"),
    "faults": Layout(Trait, "Fault", _TRAIT, "levels", "note", "In Debt (1+): Owes more than a year's pay"),
    "attributes": Layout(Entry, "Attribute", _columns(), "note", "note", "Willpower: Strength of mind"),
    "ranks": Layout(
        Rank, "Rank", _columns(level=Column("Level", "level")), "level", "note", "Knight (Good): Sworn"
    ),
    "bloods": Layout(Blood, "blood", _BLOOD, "power", "skills", "Quarter (Poor): Shields 0"),
    "scores": Layout(Score, "fatigue score", _SCORE, "kind", "cost", "Rowing (physical): 1 per 2 hours"),
}

_YES_NO = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)
_CHOICES: Mapping[str, Mapping[str, object]] = {
    "level": BY_WORD,
    "level-or-none": {**BY_WORD, "": None, "none": None},
    "yes-no": _YES_NO,
    "kind": {"physical": "physical", "magic": "magic", "magical": "magic"},
}
_UNITS = {"m": 1, "h": HOUR, "d": DAY}
_SPAN = r"(\d{1,4}(?:\.\d{1,2})?)? ?(minutes?|mins?|m|hours?|hrs?|h|days?|d)(?![a-z])(?: and)? ?"


def names_in(cell: str) -> list[str]:
    """A comma inside brackets is part of a name: "Languages (Latin, Greek)"."""
    return [name.strip() for name in re.findall(r"(?:\([^()\n]*+\)|[^,;\n])++", cell) if name.strip()]


def row_of(rules: DeryniRules, shelf: Shelf, entry: Entry) -> Row:
    row = {key: _written(getattr(entry, key, None)) for key in LAYOUTS[shelf].columns}
    match entry:
        case Group():
            row["skills"] = ", ".join(skill.name for skill in rules.skills_of(entry))
        case Skill():
            row["groups"] = ", ".join(group.name for group in rules.groups if entry.id in group.skills)
        case Trait():
            row["levels"] += "+" * entry.variable
            row["needs_gift"] = name_of(rules.gifts, entry.needs_gift)
        case Blood():
            row["skills"] = ", ".join(f"{name_of(rules.skills, key)} {n}" for key, n in entry.skills.items())
        case Score():
            row["cost"] = entry.rate
    return row


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return "" if value is None else str(value)


def fields_in(shelf: Shelf, row: Row) -> dict[str, Any]:
    """The fields that a row sets by itself. Those that name other entries are left to the caller."""
    fields: dict[str, Any] = {}
    for key, column in LAYOUTS[shelf].columns.items():
        cell = row.get(key, "").strip()
        if key in row and key not in ("skills", "groups", "needs_gift"):
            fields |= _read(key, column, cell)
    return fields


def _read(key: str, column: Column, cell: str) -> dict[str, Any]:
    word = " ".join(cell.casefold().split())
    if not word and (column.kind in ("level", "kind") or key in ("levels", "cost")):
        return {}
    if key in ("levels", "cost"):
        return _levels(word) if key == "levels" else _rate(word)
    choices = _CHOICES.get(column.kind, {word: cell})
    if word not in choices:
        expected = "yes or no" if column.kind == "yes-no" else f"one of {', '.join(filter(None, choices))}"
        raise Refusal(f"{column.label} is “{cell}”, and should be {expected}.")
    return {key: choices[word]}


def _levels(word: str) -> dict[str, Any]:
    if word in ("variable", "varies", "var"):
        return {"levels": 1, "variable": True}
    if not (found := re.fullmatch(r"(\d{1,3}) ?(\+?)(?: levels?)?", word)):
        raise Refusal(f"Levels is “{word}”, and should be a number such as 2, or 1+.")
    return {"levels": int(found[1]), "variable": bool(found[2])}


def _rate(word: str) -> dict[str, Any]:
    rate = rf"(\d{{1,4}})(?: points?)?(?: ?(?:per|every|an?|/) ?((?:{_SPAN})++))?"
    if not (found := re.fullmatch(rate, word)):
        raise Refusal(f"Score is “{word}”, and should be a number, or a rate such as 1 per 2 hours.")
    every = sum(float(amount or 1) * _UNITS[unit[0]] for amount, unit in re.findall(_SPAN, found[2] or ""))
    return {"cost": int(found[1]), "every": round(every)}


def steps_in(cell: str) -> dict[str, int]:
    """ "Shields, Rapport -1" gives each name with its steps from Power."""
    steps = {}
    for item in names_in(cell.replace(MINUS, "-")):
        name, _, last = item.rpartition(" ")
        stepped = name and re.fullmatch(r"[+-]?\d{1,3}", last)
        steps[name.strip() if stepped else item] = int(last) if stepped else 0
    return steps
