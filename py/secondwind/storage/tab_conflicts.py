"""One record that two tabs have changed: this one in memory alone, and another in storage."""

from secondwind.core.history import merged
from secondwind.files import stored
from secondwind.files.errors import Unreadable
from secondwind.storage import patches

# These merge field by field. `play` does not, as its tracks, clock and log explain each other.
_SECTIONS = ("build", "growth", "kit", "review", "table")


def merge_tabs(base: str | None, mine: str, theirs: str) -> tuple[str, bool]:
    """Their record with my changes, and whether it holds them all. In a clash, their field stays."""
    try:
        old, my, their = (stored.from_text(text) if text else {} for text in (base, mine, theirs))
        history, _ = my.pop("history", {}), old.pop("history", {})
        fields, complete = patches.merge(old, my, their, _SECTIONS)
        known = their.get("history", {})
        fields["history"] = known | {
            part: merged(each, known.get(part, {})) for part, each in history.items()
        }
    except (Unreadable, ValueError, LookupError, TypeError, AttributeError):
        # Theirs is damaged or too new, and so is never overwritten.
        return theirs, False
    return stored.to_text(fields), complete
