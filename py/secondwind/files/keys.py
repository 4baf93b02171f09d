"""The names of stored records. A backup holds the same names."""

from collections.abc import Iterable, Mapping

from secondwind.files import json_text
from secondwind.files.errors import Unreadable

CHARACTER = "character:"
CAMPAIGN = "campaign:"
RULES = "rules:"
CHRONICLE = "chronicle:"
SHARED = "shared:"
ASIDE = "aside:"
DELETED = "deleted:"
ITEMS = (CHARACTER, CAMPAIGN)
# What a backup holds.
RECORDS = (*ITEMS, RULES, CHRONICLE, SHARED, ASIDE)
# The user's own data. The keys below are only the app's bookkeeping.
USER_DATA = (*RECORDS, DELETED)

# Each is followed by the step's number. Steps are dropped when the user's data needs the room.
UNDO, REDO = STEPS = "undo:", "redo:"

STORE_INFO = "head"
JOURNAL = "journal"
NAVIGATION = "place"
# The HTML of the last screen, which the shell paints while Python starts.
SCREEN = "screen"
# Which tab is connected to the relays.
RELAY_TAB = "carrier"
# When that tab last had an answer. It changes every few seconds, so other tabs do not redraw for it.
LAST_ANSWER = "answered"


def journal_writes(journal: object, keys: Iterable[str]) -> dict[str, str | None]:
    """The writes that would finish an interrupted save, by key. None deletes a record.

    A journal holds either those writes or, under "only", the keys to keep, so that all others are deleted.
    """
    try:
        writes = json_text.parse(journal) if isinstance(journal, str) else {}
    except Unreadable:
        return {}
    if not isinstance(writes, dict) or not all(
        isinstance(each, str | list | None) for each in writes.values()
    ):
        return {}
    if isinstance(only := writes.get("only"), list):
        kept = set(map(str, only))
        return {key: None for key in keys if key.startswith(USER_DATA) and key not in kept}
    return {key: text for key, text in writes.items() if not isinstance(text, list)}


def step_number(step: str) -> int:
    number = step.partition(":")[2]
    return int(number) if number.isdecimal() else 0


def mentions_rules(text: str, rules_key: str) -> bool:
    """Whether a record names this rule set. It need not be readable."""
    return rules_key.removeprefix(RULES) in text


def page_key(campaign: str, start: str) -> str:
    return f"{CHRONICLE}{campaign}:{start}"


def owner_of(key: str) -> str:
    """The id of the campaign that a page of a chronicle, or a record of a shared table, belongs to."""
    return key.split(":")[1]


def pages_of(campaign: str, texts: Mapping[str, str]) -> dict[str, str]:
    """A campaign's chronicle pages in order, by the id that each starts from."""
    prefix = page_key(campaign, "")
    keys = sorted(key for key in texts if key.startswith(prefix))
    return {key.removeprefix(prefix): texts[key] for key in keys}


def owned_by(campaign: str, keys: Iterable[str]) -> list[str]:
    """The keys of a campaign's chronicle pages and shared table records."""
    return [key for key in keys if key.startswith((CHRONICLE, SHARED)) and owner_of(key) == campaign]


def orphaned(keys: Iterable[str]) -> list[str]:
    """Chronicle and shared table keys whose campaign is not there, not even deleted or set aside."""
    keys = list(keys)
    owners = {key.partition(CAMPAIGN)[2].partition(":")[0] for key in keys if CAMPAIGN in key}
    return [key for key in keys if key.startswith((CHRONICLE, SHARED)) and owner_of(key) not in owners]
