"""A catalogue's entries in words, and what an amendment takes from them."""

from secondwind.rules.deryni.catalogue.entries import DeryniRules, Shelf
from secondwind.rules.deryni.catalogue.layouts import LAYOUTS, row_of
from secondwind.rules.deryni.catalogue.losses import Loss
from secondwind.rules.formatting import count, listing
from secondwind.rules.rule_set import Entry


def summary(rules: DeryniRules, shelf: Shelf, entry: Entry) -> str:
    row, columns = row_of(rules, shelf, entry), LAYOUTS[shelf].columns
    cells = [
        (column, row[key]) for key, column in columns.items() if row[key] and key not in ("name", "note")
    ]
    said = [column.label if column.kind == "yes-no" else f"{column.label}: {cell}" for column, cell in cells]
    empty = ["No skills yet"] if shelf == "groups" and not row["skills"] else []
    empty += ["In no group"] if shelf == "skills" and not row["groups"] else []
    return " · ".join(filter(None, [*said, *empty, entry.note]))


def loss_in_words(loss: Loss) -> tuple[str, str]:
    """What is lost, and the names."""
    how_many = len(loss.names)
    what = {
        "entries": count(how_many, LAYOUTS[loss.shelf].noun),
        "listings": f"{count(how_many, 'skill')} from the group {loss.holder}",
        "free skills": f"{count(how_many, 'free skill')} from the blood {loss.holder}",
        "prerequisite": f"The prerequisite of {loss.holder}",
    }
    return what[loss.what], listing(loss.names)
