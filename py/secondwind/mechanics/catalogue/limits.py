"""A campaign's file, and each of its characters' files, must stay within what the importer reads."""

from dataclasses import fields

from secondwind.core.refusal import Refusal
from secondwind.mechanics.catalogue.columns import Names, Reference
from secondwind.mechanics.catalogue.lists import R

MOST_ENTRIES = 10_000
MOST_VALUES = 85_000
MOST_LETTERS = 2_000_000


def within_limits(rules: R) -> R:
    values = letters = 0
    for list_id, each in rules.LISTS.items():
        entries = rules.entries(list_id)
        if (length := len(entries)) > MOST_ENTRIES:
            raise Refusal(f"{each.title} would have {length:,} entries, and a list holds {MOST_ENTRIES:,}.")
        letters += sum(len(getattr(entry, key)) for key, _ in each.links(Reference) for entry in entries)
        entries += rules.deleted(list_id)
        # An entry's brackets, and those of its lists of ids, weigh as much in a file as a value does.
        values += len(entries) * (len(fields(each.entry)) + 1)
        letters += sum(len(entry.name) + len(entry.id) + len(entry.note) for entry in entries)
        for ids in (getattr(entry, key) for key, _ in each.links(Names) for entry in entries):
            values += len(ids) + 2
            letters += sum(map(len, ids))
    if values > MOST_VALUES or letters > MOST_LETTERS:
        raise Refusal("The campaign would be too large to send to its players. Shorten one of its lists.")
    return rules
