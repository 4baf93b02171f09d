"""Many stored records in one file: a whole backup, or a dump of some or all of the storage."""

from collections.abc import Mapping

from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import RuleSet
from secondwind.files import chronicle_pages, journal_format, json_text, keys, records, stored
from secondwind.files.errors import Unreadable
from secondwind.files.header import Fields, with_header
from secondwind.files.records import Item

# More than any browser's storage can hold.
MOST_RECORDS = 40_000
# Bytes kept free for the header, id and date.
_HEADER_ROOM = 1000


def write(held: Mapping[str, str], export_id: str, made: str) -> str:
    """Each record is kept as the text that it is, so that a damaged one is backed up too."""
    kept = {
        key: json_text.unescape_unicode(text) for key, text in held.items() if key.startswith(keys.RECORDS)
    }
    for key in keys.orphaned(kept):
        del kept[key]
    return json_text.write(with_header("backup", {"id": export_id, "made": made, "records": kept}))


def require_room(held: Mapping[str, str]) -> None:
    """Refuses more data than one backup can hold. Only unsaved changes in memory can grow so far."""
    room = json_text.MOST_BYTES - _HEADER_ROOM
    # No character takes over four bytes, escaped or not, so the backup rarely has to be written to be sure.
    at_worst = 4 * sum(len(key) + len(text) for key, text in held.items())
    if len(held) > MOST_RECORDS or (at_worst > room and len(write(held, "", "").encode()) > room):
        raise Refusal("That would be more than one backup can hold. Delete some characters first.")


def write_dump(held: Mapping[str, str]) -> str:
    texts = {key: json_text.unescape_unicode(text) for key, text in held.items()}
    return json_text.write(with_header("storage", {"records": texts}), readable=True)


def read(fields: Fields) -> tuple[list[Item], dict[str, str], list[str]]:
    """The items, their campaigns' other records, and a message for each record that was left out."""
    held = fields.get("records")
    if not isinstance(held, dict):
        raise Unreadable("The field records is missing.")
    if len(held) > MOST_RECORDS:
        raise Unreadable(f"It holds {len(held):,} records, and a backup may hold {MOST_RECORDS:,} at most.")
    held = held | journal_format.pending_writes(held)
    rule_sets: dict[str, RuleSet] = {}
    items, pages, problems = [], {}, []
    texts = {
        key: each if isinstance(each, str) else json_text.write(each) for key, each in held.items() if each
    }

    def find_rules(game: str, fingerprint: str) -> RuleSet:
        rules = rule_sets.get(keys.RULES + fingerprint)
        return rules if rules and rules.game == game else records.fallback_rules(game, fingerprint)

    # Rule sets first, as the rest refer to them.
    for key in sorted(held, key=lambda key: not key.startswith(keys.RULES)):
        record = held[key]
        if record is None or not key.startswith(keys.RECORDS):
            continue
        name = key.removeprefix(keys.ASIDE)
        try:
            data = json_text.parse(record) if isinstance(record, str) else record
            if name.startswith(keys.RULES):
                rule_sets[key] = records.read_rules(data)
            elif name.startswith((keys.CHRONICLE, keys.SHARED)):
                if name.startswith(keys.CHRONICLE):
                    chronicle_pages.require_valid(key, texts[key])
                pages[key] = json_text.escape_unicode(texts[key])
            else:
                item = stored.read_item(data, texts, find_rules)
                # A version that was set aside must not be merged into the one that took its place.
                items.append(
                    item if name == key else records.as_a_copy(item, records.digest(data), "set aside")
                )
        except Unreadable as error:
            problems.append(f"One record ({name.partition(':')[0][:20]}) was left out. {error}")
    return items, pages, problems
