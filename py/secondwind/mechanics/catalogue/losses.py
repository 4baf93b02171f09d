"""Everything that an amendment takes out of the lists, found by comparing them before and after."""

from collections.abc import Iterator
from dataclasses import dataclass

from secondwind.core.rule_set import Entry
from secondwind.mechanics.catalogue.columns import Names, Prerequisite, Reference
from secondwind.mechanics.catalogue.lists import AnyList, CatalogueRules


@dataclass(frozen=True)
class Loss:
    """With no `column`, the `names` leave the list.

    With a `holder`, they leave that entry's column. Otherwise they lose the entry that their column names.
    """

    column: str
    list_id: str
    names: tuple[str, ...]
    holder: str = ""


def losses(before: CatalogueRules, after: CatalogueRules) -> list[Loss]:
    removed, unlisted, dangling = list[Loss](), list[Loss](), list[Loss]()
    for list_id, each in before.lists.items():
        left = {entry.id: entry for entry in after.entries(list_id)}
        gone = (old.name for old in before.entries(list_id) if old.id not in left)
        removed.append(Loss("", list_id, tuple(gone)))
        for old in before.entries(list_id):
            if left.get(old.id, old) is not old:
                unlisted += _links_lost(before, each, old, left[old.id])
        for key, _ in each.links(Reference):
            linked = (entry for entry in left.values() if each.linked(before, entry, key))
            lost = (entry.name for entry in linked if not each.linked(after, entry, key))
            dangling.insert(0, Loss(key, list_id, tuple(lost)))
    return [loss for loss in (*removed, *unlisted, *dangling) if loss.names]


def _links_lost(before: CatalogueRules, each: AnyList, old: Entry, new: Entry) -> Iterator[Loss]:
    for key, names in each.links(Names):
        left = set(getattr(new, key))
        lost = tuple(before.name_in(names.to, id) for id in getattr(old, key) if id not in left)
        yield Loss(key, each.id, lost, new.name)
    for key, link in each.links(Prerequisite):
        if getattr(old, key) not in ("", getattr(new, key)):
            yield Loss(key, each.id, (before.name_in(link.to, getattr(old, key)),), new.name)
