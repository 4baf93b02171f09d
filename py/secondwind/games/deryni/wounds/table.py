"""A campaign's wound table: its columns, the damage that gives each row, and the origin of each number."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Origin
from secondwind.core.text.formatting import count, number, signed
from secondwind.fudge.catalogue.columns import A_LEVEL, Band, WoundPenalty, level_column
from secondwind.fudge.catalogue.lists import DAMAGE_SYNONYMS, Arms
from secondwind.fudge.content import Damage, FudgeRules, Penalty
from secondwind.games.deryni.arms import WOUND_LEVELS, WOUNDS, WoundRow
from secondwind.mechanics.catalogue.columns import NUMBER, Column, Number, name_and_note

FIVE_ROWS = "The wound table has five rows. They can be renamed and changed, but not added or deleted."
MORTAL = WOUND_LEVELS[-1]
# Whoever has a Mortal wound is dying already, and past First Aid and Surgery.
_NOT_FOR_MORTAL = ("death_test", "treatment")

_AS_SHIPPED = {row.id: row for row in WOUNDS}
_STAND_INS = ("points", "penalty", "treatment")
_RULINGS = (("hurt", "days"), (MORTAL, "death_test"))


def band(table: Sequence[WoundRow], row: WoundRow) -> str:
    """The damage that gives this wound and no worse one, in words. Blank if none does."""
    at = table.index(row)
    if not (worse := table[at + 1 :]):
        return f"{number(row.damage)} or more"
    most = min(each.damage for each in worse) - 1
    if at == 0:
        return f"{number(most)} or less"
    if most <= row.damage:
        return number(most) if most == row.damage else ""
    return f"{number(row.damage)} to {number(most)}"


def out_of_reach(table: Sequence[WoundRow]) -> dict[str, str]:
    """By id, why no blow gives a wound. That is allowed, or the rows could not be changed one at a time."""
    return {
        row.id: f"No attack gives {row.name}, as {worse.name} starts at {number(worse.damage)} damage."
        for at, row in enumerate(table)
        if not band(table, row)
        for worse in [min(table[at + 1 :], key=lambda each: each.damage)]
    }


def origin_of(table: Sequence[WoundRow], row: WoundRow, field: str) -> Origin:
    """One row holds the rulebook's numbers beside ours, so its own origin would not tell."""
    shipped = _AS_SHIPPED[row.id]
    if field == "damage":
        return "rulebook" if band(table, row) == band(WOUNDS, shipped) else "campaign"
    if getattr(row, field) != getattr(shipped, field):
        return "campaign"
    if (row.id, field) in _RULINGS:
        return "ruling"
    return "starter" if field in _STAND_INS and (row.id, field) != (MORTAL, "treatment") else "rulebook"


class _Days(Number):
    pattern, expected = rf"{NUMBER}(?: ?(?:days?|d|weeks?))?", "a whole number, or never"

    def number_in(self, word: str) -> int | None:
        found = 0 if word == "never" else super().number_in(word)
        return found * 7 if found and "week" in word else found

    def write(self, value: Any) -> str:
        return str(value or "never")


def _difficulty(label: str, synonyms: str) -> Column:
    none = ("", "none", "none: dying", "dying", "no test", "no roll", "magic only")
    expected = f"{A_LEVEL}, or none"
    return level_column(label, "Its difficulty.", for_none=none, synonyms=synonyms, expected=expected)


class Wounds(Arms[WoundRow]):
    id, entry, title, noun, fixed = "wounds", WoundRow, "Wound table", "wound", FIVE_ROWS
    fixed_in_brief = "The table always has its five rows."
    example = "Hurt (damage 2, penalty -1, 5 days)"
    columns = name_and_note(
        damage=Band(
            "Damage", "The least that gives it.", synonyms=DAMAGE_SYNONYMS, of_type=Damage, shown_as=number
        ),
        death_test=_difficulty("Death Test", "test, death, death test difficulty"),
        points=Number("Points", "Against staying conscious.", synonyms="wound point, pt, wp"),
        penalty=WoundPenalty(
            "Penalty",
            "If it is the worst wound.",
            synonyms="wound penalty, modifier",
            of_type=Penalty,
            shown_as=number,
        ),
        days=_Days(
            "Days to mend",
            "For one level, or “never”.",
            synonyms="days to mend a level, days to heal, mending, healing, healing time, recovery",
        ),
        treatment=_difficulty("Treatment", "treatment difficulty, to treat"),
    )
    name_synonyms = "wound level, level, severity, result"

    def shown_row(self, rules: FudgeRules, entry: WoundRow) -> dict[str, str]:
        row = self.row(rules, entry)
        row["damage"] = band(self.entries(rules), entry) or row["damage"]
        if entry.id == MORTAL:
            return row | {"death_test": "none: dying", "treatment": "magic only"}
        return row | {"death_test": row["death_test"] or "none", "treatment": row["treatment"] or "no roll"}

    def cells(self, rules: FudgeRules, entry: WoundRow) -> list[tuple[str, str, Origin]]:
        """The label, the words and the origin of each of a row's numbers."""
        row, table = self.shown_row(rules, entry), self.entries(rules)
        keys = [key for key in row if key not in ("name", "note")]
        return [(self.columns[key].label, row[key], origin_of(table, entry, key)) for key in keys]

    def note(self, entry: WoundRow) -> str:
        """The note that a row ships with only says whose its numbers are, and is untrue once they change."""
        return "" if entry.note == _AS_SHIPPED[entry.id].note else entry.note

    def fact(self, rules: FudgeRules, entry: WoundRow) -> str:
        test, treatment = ("none" if each is None else each for each in (entry.death_test, entry.treatment))
        mending = f"mends in {count(entry.days, 'day')}" if entry.days else "never mends"
        return (
            f"from {number(entry.damage)} damage, Death Test {test}, {count(entry.points, 'point')}, "
            f"penalty {signed(entry.penalty)}, {mending}, treatment {treatment}"
        )

    def form_columns(self, rules: FudgeRules, entry: WoundRow | None) -> Mapping[str, Column]:
        lightest, above = rules.wound_table[:2]
        if entry == lightest:
            hint = f"Any damage short of {above.name} gives it."
            return {**self.columns, "damage": replace(self.columns["damage"], hint=hint)}
        hidden = _NOT_FOR_MORTAL if entry and entry.id == MORTAL else ()
        return {key: column for key, column in self.columns.items() if key not in hidden}

    def warnings(self, rules: FudgeRules) -> Mapping[str, str]:
        return out_of_reach(self.entries(rules))

    def check(self, entry: WoundRow, changes: Mapping[str, Any]) -> None:
        if entry.id not in WOUND_LEVELS:
            raise Refusal(f"No wound is called “{entry.name}”. {FIVE_ROWS}")
        if entry.id == MORTAL and any(getattr(entry, field) is not None for field in _NOT_FOR_MORTAL):
            raise Refusal(f"{entry.name} means dying, so it has neither a Death Test nor a treatment.")
