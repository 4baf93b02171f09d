"""A catalogue's entries in words, and what an amendment takes from them."""

from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, listing
from secondwind.fudge.content import Score, Weapon
from secondwind.games.deryni.catalogue.arms import WoundRow
from secondwind.games.deryni.catalogue.entries import DeryniRules, Shelf
from secondwind.games.deryni.catalogue.layouts import LAYOUTS, row_of
from secondwind.games.deryni.catalogue.losses import Loss
from secondwind.games.deryni.catalogue.wound_table import own_note
from secondwind.ui.deryni.descriptions import described
from secondwind.ui.deryni.wound_table import shown_wound


def summary(rules: DeryniRules, shelf: Shelf, entry: Entry) -> str:
    return " · ".join(filter(None, [particulars(rules, shelf, entry), description(entry)]))


def description(entry: Entry) -> str:
    return own_note(entry) if isinstance(entry, WoundRow) else described(entry)


def particulars(rules: DeryniRules, shelf: Shelf, entry: Entry) -> str:
    if isinstance(entry, WoundRow):
        return " · ".join(f"{cell.label}: {cell.words}" for cell in shown_wound(rules, entry).cells.values())
    row, columns = dict(row_of(rules, shelf, entry)), LAYOUTS[shelf].columns
    if isinstance(entry, Weapon | Score):
        row["skill"] = _rolled_with(rules, entry)
    cells = [
        (column, row[key]) for key, column in columns.items() if row[key] and key not in ("name", "note")
    ]
    said = [column.label if column.kind == "yes-no" else f"{column.label}: {cell}" for column, cell in cells]
    empty = ["No skills yet"] if shelf == "groups" and not row["skills"] else []
    empty += ["In no group"] if shelf == "skills" and not row["groups"] else []
    return " · ".join([*said, *empty])


def _rolled_with(rules: DeryniRules, entry: Weapon | Score) -> str:
    if isinstance(entry, Score) and entry.kind != "magic":
        return ""
    key = entry.skill if isinstance(entry, Score) else entry.rolled_with
    if skill := rules.skill_behind(entry) if isinstance(entry, Score) else rules.skill(key):
        return skill.name
    return f"{rules.name_in('skills', key)} (not in the list of skills)" if key else "none"


def loss_in_words(loss: Loss) -> tuple[str, str]:
    """What is lost, and the names."""
    how_many = len(loss.names)
    what = {
        "entries": LAYOUTS[loss.shelf].counted(how_many),
        "listings": f"{count(how_many, 'skill')} from the group {loss.holder}",
        "free skills": f"{count(how_many, 'free skill')} from the blood {loss.holder}",
        "prerequisite": f"The prerequisite of {loss.holder}",
        "skill": f"The skill of {count(how_many, 'weapon' if loss.shelf == 'weapons' else 'power')}",
    }
    return what[loss.what], listing(loss.names)
