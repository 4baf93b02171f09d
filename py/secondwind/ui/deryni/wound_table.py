"""The wound table as Content shows it: each number with its own origin."""

from dataclasses import dataclass

from secondwind.core.rule_set import Origin
from secondwind.games.deryni.catalogue import wound_table
from secondwind.games.deryni.catalogue.arms import WoundRow
from secondwind.games.deryni.catalogue.entries import DeryniRules
from secondwind.games.deryni.catalogue.layouts import LAYOUTS, row_of


@dataclass(frozen=True)
class Cell:
    label: str
    words: str
    origin: Origin


@dataclass(frozen=True)
class ShownWound:
    entry: WoundRow
    cells: dict[str, Cell]
    note: str
    warning: str


def shown_wound(rules: DeryniRules, row: WoundRow) -> ShownWound:
    table, written = rules.wound_table, row_of(rules, "wounds", row)
    words = {
        **written,
        "damage": wound_table.band(table, row) or written["damage"],
        "death_test": written["death_test"] or "none",
        "treatment": written["treatment"] or "no roll",
    }
    if row.id == wound_table.MORTAL:
        words |= {"death_test": "none: dying", "treatment": "magic only"}
    cells = {
        key: Cell(column.label, words[key], wound_table.origin_of(table, row, key))
        for key, column in LAYOUTS["wounds"].columns.items()
        if key not in ("name", "note")
    }
    return ShownWound(row, cells, wound_table.own_note(row), wound_table.out_of_reach(table).get(row.id, ""))
