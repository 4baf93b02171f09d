"""Two versions of a text or a list as one, with nothing of either left out."""

import re
from difflib import SequenceMatcher
from typing import Any

from secondwind.core import ledger, parts
from secondwind.core.ledger import Entries
from secondwind.core.record import LONGEST_NAME, LONGEST_TEXT
from secondwind.core.text.excerpts import sentences_in

_TEXTS = (
    *(f"build.{name}" for name in ("family", "strengths", "weaknesses", "story", "reasons")),
    *("kit.gear", "kit.notes", "gm.notes", "table.notes"),
)
# Two versions of one of these can stand side by side. Two of a modifier would both count.
_COPIED = ("table.groups", "table.foes", "table.encounters")
_SHORT_LINE = 40


def fits(mine: parts.Item, theirs: parts.Item, part: str) -> bool:
    """The part is a text, neither side of it is blank, and the two are not too long together."""
    texts = sorted(parts.value_of(each, part) for each in (mine, theirs)) if part in _TEXTS else [""]
    return all(texts) and len(both_texts(*texts)) <= LONGEST_TEXT


def both_entries(part: str, union: ledger.Union) -> Entries | None:
    """The whole ledger with both sides of every clash, or None if it cannot hold them."""
    if part not in (*_TEXTS, *_COPIED):
        return None
    entries = union.agreed | {key: each for clash in union.clashes for key, each in clash.mine.items()}
    for clash in union.clashes:
        # Sorted, so that two devices whose files cross do the same.
        (key, first), (_, second) = sorted((*clash.mine.items(), *clash.theirs.items()), key=repr)
        entries[key] = both_texts(first, second) if part in _TEXTS else first
        if part in _COPIED:
            entries |= _renamed(second, entries)
        elif len(entries[key]) > LONGEST_TEXT:
            return None
    return entries


def _renamed(entry: Any, taken: Entries) -> Entries:
    names = {each.name for each in taken.values()}
    for number in range(2, len(names) + 3):
        name = f"{entry.name[: LONGEST_NAME - 20]} (version {number})"
        own_id = {"id": f"{entry.id[:50]}-v{number}"} if getattr(entry, "id", "") else {}
        copy = ledger.entries_in((entry.copy_with(name=name, **own_id),))
        if name not in names and taken.keys().isdisjoint(copy):
            break
    return copy


def both_texts(first: str, second: str) -> str:
    """`first`, and then the sentences of `second` that it lacks."""
    for longer, shorter in ((first, second), (second, first)):
        if not shorter or re.search(rf"(?<!\w){re.escape(shorter)}(?!\w)", longer):
            return longer
    pieces = sentences_in(second)
    bare = [[each.strip() for each in text] for text in (sentences_in(first), pieces)]
    added, last = "", ""
    for change, _, _, start, stop in SequenceMatcher(None, bare[0], bare[1]).get_opcodes():
        stretch = "".join(pieces[start:stop])
        # One short line under two different headings is said twice, and not shared.
        by_chance = last == "replace" and stop - start == 1 and len(stretch) < _SHORT_LINE
        added += stretch if change != "equal" or by_chance else ""
        last = change
    return f"{first.rstrip()}\n{added.strip()}".rstrip()
