"""A catalogue entry as a row of words: what the GM's form and a pasted list both give."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, cast, get_args

from secondwind.core.record import Count, Duration, Limit, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import DAY, HOUR, MINUS, count, number, signed
from secondwind.fudge.content import TRAIT_LEVELS, Armour, Damage, Group, Score, Weapon
from secondwind.fudge.ladder import BY_WORD
from secondwind.games.deryni.catalogue.arms import Penalty, WoundRow
from secondwind.games.deryni.catalogue.entries import (
    STEPS_FROM_POWER,
    Blood,
    DeryniRules,
    DeryniSkill,
    DeryniTrait,
    Rank,
    Shelf,
)
from secondwind.games.deryni.catalogue.figures import Figure, figure_in

Row = Mapping[str, str]
DERYNI_ONLY_MARK = "*"
# Columns whose cells name other entries.
MENTIONS = ("skills", "groups", "needs_gift")


@dataclass(frozen=True)
class Column:
    label: str
    kind: Literal["line", "text", "level", "level-or-none", "roll", "yes-no", "kind"] | Figure = "line"
    hint: str = ""
    # A figure's range.
    limit: Limit | None = None


@dataclass(frozen=True)
class Layout:
    """A shelf's columns. A plain line reads `Name (bracketed): after the colon`."""

    entry: type[Entry]
    noun: str
    columns: Mapping[str, Column]
    bracketed: str
    after_colon: str
    example: str
    odd_plural: str = ""

    @property
    def plural(self) -> str:
        return self.odd_plural or f"{self.noun}s"

    def counted(self, how_many: int) -> str:
        return count(how_many, self.noun, self.plural)


def _figure(label: str, kind: Figure, annotation: object, hint: str) -> Column:
    return Column(label, kind, hint, get_args(annotation)[1])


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
    cost=Column("Score", hint="A number, or a rate: 1 per 2 hours"),
    kind=Column("Kind", "kind"),
    skill=Column("Skill", hint="What a power is rolled with."),
)
_WEAPON = _columns(
    skill=Column("Skill", hint="What it is rolled with. If blank: a skill of its name."),
    damage=_figure("Damage", "number", Damage, "Added to a blow: +1 for an edge or a point."),
    reach=_figure("Reach", "number", Count, "The longer weapon of a pair gains initiative."),
)
_ARMOUR = _columns(
    level=Column("Level", "level", "An attack above this level gets past it."),
    stops=_figure("Stops", "number", Count, "Taken off the damage of any other."),
)
_WOUND = _columns(
    damage=_figure("Damage", "band", Damage, "The least that gives it."),
    death_test=Column("Death Test", "roll", "Its difficulty."),
    points=_figure("Points", "number", Count, "Against staying conscious."),
    penalty=_figure("Penalty", "penalty", Penalty, "If it is the worst wound."),
    days=_figure("Days to mend", "days", Count, "For one level, or “never”."),
    treatment=Column("Treatment", "roll", "Its difficulty."),
)
LAYOUTS: Mapping[Shelf, Layout] = {
    "groups": Layout(
        Group, "skill group", _GROUP, "default", "skills", "Seafaring (Mediocre): Sailing, Rowing"
    ),
    "skills": Layout(DeryniSkill, "skill", _SKILL, "groups", "note", "Rowing (Outdoor): Small boats"),
    "gifts": Layout(DeryniTrait, "Gift", _TRAIT, "levels", "note", "Sea Legs (1): Never seasick"),
    "faults": Layout(
        DeryniTrait, "Fault", _TRAIT, "levels", "note", "In Debt (1+): Owes more than a year's pay"
    ),
    "attributes": Layout(Entry, "Attribute", _columns(), "note", "note", "Willpower: Strength of mind"),
    "ranks": Layout(
        Rank, "Rank", _columns(level=Column("Level", "level")), "level", "note", "Knight (Good): Sworn"
    ),
    "bloods": Layout(Blood, "blood", _BLOOD, "power", "skills", "Quarter (Poor): Shields 0"),
    "scores": Layout(Score, "fatigue score", _SCORE, "kind", "cost", "Rowing (physical): 1 per 2 hours"),
    "weapons": Layout(
        Weapon, "weapon", _WEAPON, "damage", "note", "Halberd (Spear, +1, reach 3): An axe on a pole"
    ),
    "armour": Layout(
        Armour,
        "kind of armour",
        _ARMOUR,
        "level",
        "note",
        "Gambeson (Fair, stops 1): Quilted linen",
        "kinds of armour",
    ),
    "wounds": Layout(WoundRow, "wound", _WOUND, "damage", "note", "Hurt (damage 2, penalty -1, 5 days)"),
}

_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "✅", "☑", DERYNI_ONLY_MARK)
_NO = ("no", "n", "false", "0", "✗", "✘", "❌", "☐", "")
_CHOICES: Mapping[str, Mapping[str, object]] = {
    "level": BY_WORD,
    "level-or-none": {**BY_WORD, "": None, "none": None},
    "roll": {
        **BY_WORD,
        **dict.fromkeys(("", "none", "none: dying", "dying", "no test", "no roll", "magic only")),
    },
    "yes-no": dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False),
    "kind": dict.fromkeys(("physical", "effort", "stamina"), "physical")
    | dict.fromkeys(("magic", "magical", "spell", "power"), "magic"),
}
_EXPECTED = {
    "yes-no": "yes or no",
    "kind": "physical or magic",
    "roll": "a level from Terrible to Superb, or none",
}
_NUMBERS = {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})\b")
_WHOLE = r"(\d{1,9})(?:[.,]0{1,2})?"
_LEVEL_UNIT = r"(?:[ -]?(?:gift |fault )?(?:levels?|lvls?|points?|pts?|gifts?|faults?))?"
_LEVELS = re.compile(
    rf"(?:levels? )?[-+−]?{_WHOLE}{_LEVEL_UNIT}"
    rf"( ?\+| or more| each| ?(?:/|per) ?level| ?(?:[-–/]|to|or) ?\d{{1,2}})?{_LEVEL_UNIT}"
)
_UNITS = {"m": 1, "h": HOUR, "d": DAY}
_SPAN = r"(\d{1,4}(?:[.,]\d{1,2})?)? ?(minutes?|mins?|m|hours?|hrs?|h|days?|d)(?![a-z])(?: and)? ?"
_RATE = re.compile(
    rf"{_WHOLE}(?: fatigue)?(?: ?(?:points?|pts?|box|boxes|fp))?"
    rf"(?: ?(?:per|every|each|for each|for every|an?|/) ?((?:{_SPAN})++)(?:of [a-z ]+)?)?"
)
_STEPS = re.compile(
    r"(.*?\S)(?: at)?:? \(?(?:(?:at )?power ?|(?=[+-]? ?\d))([+-]? ?\d{1,3})?\)?", re.IGNORECASE
)


def names_in(cell: str) -> list[str]:
    """A comma inside brackets is part of a name: "Languages (Latin, Greek)"."""
    return [name.strip() for name in re.findall(r"(?:\([^()\n]*+\)|[^,;\n])++", cell) if name.strip()]


def row_of(rules: DeryniRules, shelf: Shelf, entry: Entry) -> Row:
    row = {key: _written(getattr(entry, key, None)) for key in LAYOUTS[shelf].columns}
    match entry:
        case Group():
            row["skills"] = ", ".join(skill.name for skill in rules.skills_of(entry))
        case DeryniSkill():
            row["groups"] = ", ".join(group.name for group in rules.groups_of(entry))
        case DeryniTrait():
            row["levels"] += "+" * entry.variable
            row["needs_gift"] = rules.name_in("gifts", entry.needs_gift)
        case Blood():
            steps = (f"{rules.name_in('skills', key)} {n}" for key, n in entry.skills.items())
            row["skills"] = ", ".join(steps)
        case Score():
            row |= {"cost": entry.rate, "skill": rules.name_in("skills", entry.skill)}
        case Weapon():
            row |= {"damage": signed(entry.damage), "skill": rules.name_in("skills", entry.skill)}
        case WoundRow():
            row |= {"damage": number(entry.damage), "penalty": number(entry.penalty)}
            row["days"] = str(entry.days or "never")
    return row


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return "" if value is None else str(value)


def fields_in(shelf: Shelf, row: Row) -> dict[str, Any]:
    """The fields that a row sets by itself. It refuses whatever is amiss, in the row's mentions too."""
    fields: dict[str, Any] = {}
    for key, column in LAYOUTS[shelf].columns.items():
        cell = row.get(key, "").strip()
        if key in MENTIONS:
            for name in [cell] if key == "needs_gift" else names_in(cell):
                _require_length(f"A name under {column.label}", name, Name)
        elif key in row:
            fields |= read_cell(key, column, cell)
    if shelf == "bloods":
        steps_in(row.get("skills", ""))
    name = fields.get("name", "")
    if not name:
        raise Refusal("It needs a name.")
    if shelf in ("skills", "groups") and len(names_in(name)) != 1:
        raise Refusal(f"“{name}” would read as a list. Leave out its commas and semicolons.")
    if shelf == "skills" and unmarked(name) != name:
        fields |= {"name": unmarked(name), "deryni_only": True}
    return fields


def unmarked(name: str) -> str:
    return name.removesuffix(DERYNI_ONLY_MARK).strip() or name


def read_cell(key: str, column: Column, cell: str) -> dict[str, Any]:
    _require_length(column.label, cell, Text if key == "note" else Name)
    word = " ".join(cell.casefold().split())
    if not word and (column.kind in ("level", "kind") or key in ("levels", "cost")):
        return {}
    if column.limit:
        return {key: _read_figure(column, column.limit, cell)} if word else {}
    if key in ("levels", "cost"):
        word = _NUMBER_WORD.sub(lambda found: _NUMBERS[found[0]], word)
        return _levels(word) if key == "levels" else _rate(word)
    choices = _CHOICES.get(column.kind, {word: cell})
    if word not in choices:
        expected = _EXPECTED.get(column.kind, "a level from Terrible to Superb")
        raise Refusal(f"{column.label} is “{cell}”, and should be {expected}.")
    return {key: choices[word]}


def _read_figure(column: Column, limit: Limit, cell: str) -> int:
    figure = figure_in(cell, cast("Figure", column.kind))
    if figure is None:
        expected = "a whole number, or never" if column.kind == "days" else "a whole number"
        raise Refusal(f"{column.label} is “{cell}”, and should be {expected}.")
    return _within(column.label, figure, limit)


def _require_length(label: str, text: str, kind: object) -> None:
    most = get_args(kind)[1].most
    if len(text) > most:
        raise Refusal(f"{label} is {len(text):,} characters long, and may be {most:,} at most.")


def _within(label: str, value: int, limit: Limit) -> int:
    if not limit.least <= value <= limit.most:
        raise Refusal(f"{label} is {value:,}, and should be from {limit.least:,} to {limit.most:,}.")
    return value


def _levels(word: str) -> dict[str, Any]:
    if word.removesuffix(".") in ("variable", "varies", "var"):
        return {"levels": 1, "variable": True}
    if not (found := _LEVELS.fullmatch(word)):
        raise Refusal(f"Levels is “{word}”, and should be a number such as 2, or 1+.")
    return {"levels": _within("Levels", int(found[1]), TRAIT_LEVELS), "variable": bool(found[2])}


def _rate(word: str) -> dict[str, Any]:
    if not (found := _RATE.fullmatch(re.sub(r"half(?: an)?[ -]hour", "30 minutes", word))):
        raise Refusal(f"Score is “{word}”, and should be a number, or a rate such as 1 per 2 hours.")
    spans = re.findall(_SPAN, found[2] or "")
    every = sum(float(amount.replace(",", ".") or 1) * _UNITS[unit[0]] for amount, unit in spans)
    return {
        "cost": _within("Score", int(found[1]), get_args(Count)[1]),
        "every": _within("The period in minutes", round(every), get_args(Duration)[1]),
    }


def steps_in(cell: str) -> dict[str, int]:
    """ "Shields, Rapport -1, Scrying (Power +1)" gives each name with its steps from Power."""
    steps = {}
    for item in names_in(cell.replace(MINUS, "-").replace("–", "-")):
        found = _STEPS.fullmatch(item)
        name, step = (found[1], int((found[2] or "0").replace(" ", ""))) if found else (item, 0)
        steps[name] = _within(f"The step from Power of {name}", step, STEPS_FROM_POWER)
    return steps
