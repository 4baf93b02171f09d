"""A campaign's catalogues in words, and what a pasted list would do to them."""

from secondwind.app.arguments import Values
from secondwind.app.game_calls import amended
from secondwind.rules.deryni.catalogue import DeryniRules, Shelf
from secondwind.rules.deryni.rows import LAYOUTS, row_of
from secondwind.rules.refusal import Refusal
from secondwind.rules.rule_set import Entry
from secondwind.rules.sheet import Difference, differences


def summary(rules: DeryniRules, shelf: Shelf, entry: Entry) -> str:
    row, columns = row_of(rules, shelf, entry), LAYOUTS[shelf].columns
    cells = [
        (column, row[key]) for key, column in columns.items() if row[key] and key not in ("name", "note")
    ]
    said = [column.label if column.kind == "yes-no" else f"{column.label}: {cell}" for column, cell in cells]
    empty = ["No skills yet"] if shelf == "groups" and not row["skills"] else []
    return " · ".join(filter(None, [*said, *empty, entry.note]))


def pasting(rules: DeryniRules, shelf: Shelf, typed: Values) -> list[Difference] | str:
    """The changes, or the reason why the list cannot be used."""

    def in_words(each: DeryniRules) -> dict[str, str]:
        return {entry.name: summary(each, shelf, entry) for entry in each.shelf(shelf)}

    try:
        after = amended(rules, "paste", {**typed, "shelf": shelf})
    except Refusal as refusal:
        return str(refusal)
    assert isinstance(after, DeryniRules)
    return differences(in_words(rules), in_words(after))
