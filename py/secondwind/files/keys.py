"""The names of stored records. A backup holds the same names."""

from collections.abc import Iterable, Mapping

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
# Versions 1 and 2 wrote their journal under the old key. Their tabs would erase any patches there.
JOURNAL, OLD_JOURNAL = "pending", "journal"
NAVIGATION = "place"
# The HTML of the last screen, which the shell paints while Python starts.
SCREEN = "screen"
# Which tab is connected to the relays.
RELAY_TAB = "carrier"
# When that tab last had an answer. It changes every few seconds, so other tabs do not redraw for it.
LAST_ANSWER = "answered"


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
