"""Two versions of a text or a list as one, with nothing of either left out."""

from collections.abc import Mapping
from typing import Any

from secondwind.files.limits import require_readable
from secondwind.rules import parts
from secondwind.rules.excerpts import sentences_in, shared_ends
from secondwind.rules.refusal import Refusal

WRITINGS = (
    *(f"build.{name}" for name in ("family", "strengths", "weaknesses", "story", "reasons")),
    *("kit.gear", "kit.notes", "gm.notes", "table.notes", "table.groups", "play.modifiers"),
)
# Joining these spends more of a budget, so it is offered but not advised.
PICKS = ("build.gifts", "build.faults", "build.abilities")


def with_both(item: parts.Item, other: parts.Item, part: str) -> parts.Item | None:
    """None if the part is no text or list, if either side is blank, or if the two would pass a limit."""
    if part not in (*WRITINGS, *PICKS):
        return None
    mine, theirs = parts.value_of(item, part), parts.value_of(other, part)
    if not (mine and theirs):
        return None
    try:
        both = parts.with_field(item, part, _joined(mine, theirs))
        require_readable(both, item)
    except Refusal:
        return None
    return both


def _joined(mine: Any, theirs: Any) -> Any:
    if isinstance(mine, Mapping):
        return {key: _joined(mine.get(key, ""), theirs.get(key, "")) for key in {**mine, **theirs}}
    if isinstance(mine, tuple):
        known = set(map(repr, mine))
        return (*mine, *(each for each in theirs if repr(each) not in known))
    if mine in theirs or theirs in mine:
        return max(mine, theirs, key=len)
    # Both have most likely added to one text, whose sentences and lines are wanted once.
    sentences = sentences_in(theirs)
    opening, _ = shared_ends(sentences_in(mine), sentences)
    lines, added = set(mine.splitlines()), "".join(sentences[opening:]).strip().splitlines()
    return "\n".join([mine.rstrip(), *(line for line in added if line not in lines)])
