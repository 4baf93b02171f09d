"""Many stored records in one file: a whole backup, or a dump of some or all of the storage."""

from collections.abc import Mapping

from secondwind.files import json_text, keys, records
from secondwind.files.envelope import Fields, sealed
from secondwind.files.errors import Unreadable
from secondwind.files.records import Item
from secondwind.rules.refusal import Refusal
from secondwind.rules.rule_set import RuleSet

# More than any browser's storage can hold.
MOST_RECORDS = 40_000
_ENVELOPE = 1000


def write(stored: Mapping[str, str], export_id: str, made: str) -> str:
    """Each record is kept as the text that it is, so that a damaged one is backed up too."""
    held = {key: text for key, text in stored.items() if key.startswith(keys.RECORDS)}
    return json_text.write(sealed("backup", {"id": export_id, "made": made, "records": held}))


def require_room(stored: Mapping[str, str]) -> None:
    """Refuses more work than one backup could bring back. Only work that is not saved can grow so far."""
    # No character takes over four bytes, escaped or not.
    if len(stored) > MOST_RECORDS or (
        4 * sum(len(key) + len(text) for key, text in stored.items()) > json_text.MOST_BYTES - _ENVELOPE
        and len(write(stored, "", "").encode()) > json_text.MOST_BYTES - _ENVELOPE
    ):
        raise Refusal("That would be more than one backup can hold. Delete some characters first.")


def write_dump(stored: Mapping[str, str]) -> str:
    return json_text.write(sealed("storage", {"records": stored}), readable=True)


def read(fields: Fields) -> tuple[list[Item], list[str]]:
    """The items, and a message for each record that was left out."""
    stored = fields.get("records")
    if not isinstance(stored, dict):
        raise Unreadable("The field records is missing.")
    if len(stored) > MOST_RECORDS:
        raise Unreadable(f"It holds {len(stored):,} records, and a backup may hold {MOST_RECORDS:,} at most.")
    stored = stored | keys.journalled(stored.get(keys.JOURNAL), stored)
    rule_sets: dict[str, RuleSet] = {}
    items, problems = [], []

    def find_rules(game: str, fingerprint: str) -> RuleSet:
        rules = rule_sets.get(keys.RULES + fingerprint)
        return rules if rules and rules.game == game else records.stand_in(game, fingerprint)

    # Rule sets first, as the rest refer to them.
    for key in sorted(stored, key=lambda key: not key.startswith(keys.RULES)):
        record = stored[key]
        if record is None or not key.startswith(keys.RECORDS):
            continue
        name = key.removeprefix(keys.ASIDE)
        try:
            data = json_text.parse(record) if isinstance(record, str) else record
            if name.startswith(keys.RULES):
                rule_sets[key] = records.read_rules(data)
            else:
                item = records.read_item(data, find_rules)
                # A version that was set aside must not be merged into the one that took its place.
                items.append(
                    item if name == key else records.as_a_copy(item, records.digest(data), "set aside")
                )
        except Unreadable as error:
            problems.append(f"One record ({name.partition(':')[0][:20]}) was left out. {error}")
    return items, problems
