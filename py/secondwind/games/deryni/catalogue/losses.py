"""Everything that an amendment takes out of a catalogue, found by comparing it before and after."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from secondwind.core.rule_set import Entry
from secondwind.fudge.content import Group
from secondwind.games.deryni.catalogue.entries import SHELVES, Blood, DeryniRules, DeryniTrait, Shelf


@dataclass(frozen=True)
class Loss:
    """The `names` leave a shelf or, if there is a `holder`, that entry of it. Or they lose their skill."""

    what: Literal["entries", "listings", "free skills", "prerequisite", "skill"]
    shelf: Shelf
    names: tuple[str, ...]
    holder: str = ""


def losses(before: DeryniRules, after: DeryniRules) -> list[Loss]:
    removed, knocked_on = [], list[Loss]()
    for shelf in SHELVES:
        left = {each.id: each for each in after.shelf(shelf)}
        gone = tuple(each.name for each in before.shelf(shelf) if each.id not in left)
        removed.append(Loss("entries", shelf, gone))
        for old in before.shelf(shelf):
            if left.get(old.id, old) is not old:
                knocked_on += _mentions_lost(before, shelf, old, left[old.id])
    return [loss for loss in (*removed, *knocked_on, *_skills_lost(before, after)) if loss.names]


def _skills_lost(before: DeryniRules, after: DeryniRules) -> Iterator[Loss]:
    """The weapons and the powers whose skill has left the list."""
    weapons = (w for w in after.weapons if before.skill(w.rolled_with) and not after.skill(w.rolled_with))
    powers = (each for each in after.scores if before.skill_behind(each) and not after.skill_behind(each))
    yield Loss("skill", "weapons", tuple(each.name for each in weapons))
    yield Loss("skill", "scores", tuple(each.name for each in powers))


def _mentions_lost(before: DeryniRules, shelf: Shelf, old: Entry, new: Entry) -> Iterator[Loss]:
    if isinstance(old, Group | Blood) and isinstance(new, Group | Blood):
        left = set(new.skills)
        names = tuple(before.name_in("skills", key) for key in old.skills if key not in left)
        yield Loss("listings" if shelf == "groups" else "free skills", shelf, names, new.name)
    if (
        isinstance(old, DeryniTrait)
        and isinstance(new, DeryniTrait)
        and old.needs_gift not in ("", new.needs_gift)
    ):
        yield Loss("prerequisite", shelf, (before.name_in("gifts", old.needs_gift),), new.name)
