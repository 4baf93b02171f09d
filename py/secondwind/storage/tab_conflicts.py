"""Records that two tabs have changed: this one in memory alone, and another in storage."""

from contextlib import suppress

from secondwind.core.history import merged
from secondwind.files import chronicle_pages, stored
from secondwind.files.errors import Unreadable
from secondwind.files.keys import CHRONICLE, ITEMS
from secondwind.storage import patches
from secondwind.storage.journal import Writes

# These merge field by field. `play` does not, as its tracks, clock and log explain each other.
_SECTIONS = ("build", "growth", "kit", "review", "table")


def merge_other_tab(change: dict[str, str | None], before: Writes, saved: Writes) -> dict[str, str]:
    """Merges into a waiting `change` what another tab has `saved`. It returns my records that clash."""
    clashes = {}
    for key, mine in list(change.items()):
        base, theirs = before.get(key), saved.get(key)
        if theirs is None or theirs in (base, mine) or not key.startswith((*ITEMS, CHRONICLE)):
            continue
        if key.startswith(CHRONICLE):
            with suppress(Unreadable):
                change[key] = chronicle_pages.merge_pages(base, mine, theirs)
        elif mine is None:
            del change[key]
        else:
            change[key], complete = _merged_item(base, mine, theirs)
            if not complete:
                clashes[key] = mine
    return clashes


def _merged_item(base: str | None, mine: str, theirs: str) -> tuple[str, bool]:
    """Their record with my changes, and whether it holds them all. In a clash, their field stays."""
    try:
        old, my, their = (stored.from_text(text) if text else {} for text in (base, mine, theirs))
        history, _ = my.pop("history", {}), old.pop("history", {})
        fields, complete = patches.merge(old, my, their, _SECTIONS)
        known = their.get("history", {})
        both = {part: merged(each, known.get(part, {})) for part, each in history.items()}
        fields["history"] = known | both
    except (Unreadable, ValueError, LookupError, TypeError, AttributeError):
        # Theirs is damaged or too new, and so is never overwritten.
        return theirs, False
    return stored.to_text(fields), complete
