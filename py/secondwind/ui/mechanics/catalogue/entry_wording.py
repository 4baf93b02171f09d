"""A list's entries in words, and what an amendment takes from them."""

from functools import cache

from secondwind.core.record import slug
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, listing
from secondwind.files import starter
from secondwind.mechanics.catalogue.columns import Link, Names, Prerequisite
from secondwind.mechanics.catalogue.lists import CatalogueRules
from secondwind.mechanics.catalogue.losses import Loss


def summary(rules: CatalogueRules, list_id: str, entry: Entry) -> str:
    parts = rules.lists[list_id].details(rules, entry), description(rules, list_id, entry)
    return " · ".join(filter(None, parts))


def description(rules: CatalogueRules, list_id: str, entry: Entry) -> str:
    """Its own note, or else our line. One that was renamed, or made a house rule, may mean something else."""
    if entry.note or entry.origin not in ("starter", "rulebook"):
        return rules.lists[list_id].note(entry)
    return starter_lines(rules.game, list_id).get(entry.slug, "")


@cache
def starter_lines(game: str, list_id: str) -> dict[str, str]:
    """They are not in the starter rules, so old campaigns have them too and links keep their fingerprint."""
    lines = dict(starter.content(f"{game}-descriptions", ())).get(list_id, {})
    return {slug(name): line for name, line in lines.items()}


def loss_in_words(rules: CatalogueRules, loss: Loss) -> tuple[str, str]:
    """What is lost, and the names."""
    how_many, target = len(loss.names), rules.lists[loss.list_id]
    match column := target.columns.get(loss.column):
        case Names():
            what = f"{count(how_many, column.item)} from the {column.holder} {loss.holder}"
        case Prerequisite():
            what = f"The prerequisite of {loss.holder}"
        case Link():
            what = f"The {loss.column} of {count(how_many, column.holder or target.noun)}"
        case _:
            what = target.counted(how_many)
    return what, listing(loss.names)
