"""Two versions of a text or a list as one, with nothing of either left out."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from secondwind.files.limits import require_readable
from secondwind.rules import parts
from secondwind.rules.excerpts import sentences_in
from secondwind.rules.pins import by_identity
from secondwind.rules.refusal import Refusal

WRITINGS = (
    *(f"build.{name}" for name in ("family", "strengths", "weaknesses", "story", "reasons")),
    *("kit.gear", "kit.notes", "gm.notes", "table.notes", "table.groups", "play.modifiers"),
    *("table.foes", "table.encounters", "growth.gains"),
)
# Joining these spends more of a budget, so it is offered but not advised.
PICKS = ("build.gifts", "build.faults", "build.abilities")
_SHORT_LINE = 40


def with_both(item: parts.Item, other: parts.Item, part: str, *, theirs_leads: bool) -> parts.Item | None:
    """None if the part is no text or list, if either side is blank, or if the two would pass a limit.

    Two entries of one name are one entry, as the leading side has it: a wound must not count twice.
    """
    if part not in (*WRITINGS, *PICKS):
        return None
    mine, theirs = parts.value_of(item, part), parts.value_of(other, part)
    if not (mine and theirs):
        return None
    try:
        both = parts.with_field(item, part, _joined(mine, theirs, theirs_leads=theirs_leads))
        require_readable(both, item)
    except Refusal:
        return None
    return both


def both_texts(first: str, second: str) -> str:
    """Both have most likely added to one text, whose sentences and lines are wanted once."""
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


def _joined(mine: Any, theirs: Any, *, theirs_leads: bool) -> Any:
    if isinstance(mine, Mapping):
        return {key: both_texts(mine.get(key, ""), theirs.get(key, "")) for key in {**mine, **theirs}}
    if isinstance(mine, tuple):
        my, their = by_identity(mine), by_identity(theirs)
        return tuple((my | their if theirs_leads else my | their | my).values())
    return both_texts(mine, theirs)
