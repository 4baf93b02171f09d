"""The names of stored records. A backup holds the same names."""

from secondwind.files import json_text
from secondwind.files.errors import Unreadable

CHARACTER = "character:"
CAMPAIGN = "campaign:"
RULES = "rules:"
ASIDE = "aside:"
ITEMS = (CHARACTER, CAMPAIGN)
# The user's work, as against the bookkeeping below.
RECORDS = (*ITEMS, RULES, ASIDE)

HEAD = "head"
JOURNAL = "journal"
PLACE = "place"
# The shell's picture of the last screen.
SCREEN = "screen"


def journalled(journal: object) -> dict[str, str | None]:
    """The writes of an action that was committed, but perhaps cut off. None deletes a record."""
    try:
        writes = json_text.parse(journal) if isinstance(journal, str) else {}
    except Unreadable:
        return {}
    sound = isinstance(writes, dict) and all(isinstance(each, str | None) for each in writes.values())
    return dict(writes) if sound else {}
