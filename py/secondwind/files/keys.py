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
# The user's work, as against the bookkeeping below.
WORK = (*RECORDS, DELETED)

# Steps to take back, each followed by its number. They give way to any work.
UNDO, REDO = STEPS = "undo:", "redo:"

BOOKKEEPING = "head"
JOURNAL = "journal"
NAVIGATION = "place"
# The shell's picture of the last screen.
SCREEN = "screen"
# Which tab is connected to the relays.
CARRIER = "carrier"
# When that tab last had an answer. It changes every few seconds, which is no news to the other tabs.
ANSWERED = "answered"


def journalled(journal: object, keys: Iterable[str]) -> dict[str, str | None]:
    """What a journal says that the stored `keys` should hold. None is no record.

    It is a set of writes or, under "only", a list of the only records that count.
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
        counting = set(map(str, only))
        return {key: None for key in keys if key.startswith(WORK) and key not in counting}
    return {key: text for key, text in writes.items() if not isinstance(text, list)}


def number_of(step: str) -> int:
    number = step.partition(":")[2]
    return int(number) if number.isdecimal() else 0


def mentions(text: str, rules_key: str) -> bool:
    """Whether a record names this rule set. It need not be readable."""
    return rules_key.removeprefix(RULES) in text


def page_key(campaign: str, start: str) -> str:
    return f"{CHRONICLE}{campaign}:{start}"


def owner_of(key: str) -> str:
    """The id of the campaign that a page of a chronicle, or a record of a shared table, belongs to."""
    return key.split(":")[1]


def pages_of(campaign: str, texts: Mapping[str, str]) -> dict[str, str]:
    """In order, by the id that each starts from."""
    opening = page_key(campaign, "")
    return {
        key[len(opening) :]: texts[key] for key in sorted(key for key in texts if key.startswith(opening))
    }


def owned_by(campaign: str, keys: Iterable[str]) -> list[str]:
    """Its chronicle's pages and its shared table's records."""
    return [key for key in keys if key.startswith((CHRONICLE, SHARED)) and owner_of(key) == campaign]


def ownerless(keys: Iterable[str]) -> list[str]:
    """Those whose campaign is not among these keys, not even as deleted or set aside."""
    keys = list(keys)
    owners = {key.partition(CAMPAIGN)[2].partition(":")[0] for key in keys if CAMPAIGN in key}
    return [key for key in keys if key.startswith((CHRONICLE, SHARED)) and owner_of(key) not in owners]
