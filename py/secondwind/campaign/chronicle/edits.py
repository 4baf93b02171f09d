"""Editing an entry on several devices, and merging the results in any order.

Every edit has an id, and an entry lists those that it has seen. A merge drops a field's value only if the
other copy has seen the edit that set it and no longer holds it. If neither has seen the other's, both stay.
A mere count of edits could not tell a later text from a conflicting one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from secondwind.campaign.chronicle.entry import FIELDS, ChronicleEntry, Conflict, Field

# The edit that first wrote an entry. The id of a change made in format version 2 begins with it too.
_FIRST = "0"

# One field's values, by the id of the edit that set each.
_Values = Mapping[str, str]


def edited(old: ChronicleEntry, new: ChronicleEntry) -> ChronicleEntry:
    """`new` as the version that follows `old`, even if it is an earlier one that Undo brings back."""
    seen = _seen(old)
    if new.gone:
        return ChronicleEntry(id=new.id, edits=tuple(sorted(seen)), gone=True)
    edit = "e" + _digest(sorted(seen), [new.values_of(field) for field in FIELDS])
    fields = {field: _values(old, field) for field in FIELDS}
    for field in FIELDS:
        values = new.values_of(field)
        # Each edit sets `private` afresh, so a device that missed the edit cannot make it public.
        if old.gone or values != old.values_of(field) or (field == "private" and new.private):
            fields[field] = {f"{edit}{len(values) - place}": each for place, each in enumerate(values)}
    return _with_values(new, fields, seen.union(*fields.values()))


def merged(one: ChronicleEntry, other: ChronicleEntry) -> ChronicleEntry:
    """A deletion wins over what it has seen, and loses to an edit that it has not."""
    seen = _seen(one) | _seen(other)
    live = [each for each in (one, other) if not each.gone]
    fields = {field: _surviving(one, other, field) for field in FIELDS}
    if len(live) < 2 and not any(fields.values()):
        return ChronicleEntry(id=one.id, edits=tuple(sorted(seen)), gone=True)
    # An entry that outlives its deletion needs its other fields as well.
    for field in FIELDS:
        fields[field] = fields[field] or dict([max(pair for e in live for pair in _values(e, field).items())])
    base = replace(max(live, key=repr), folded=all(each.folded for each in live))
    return _with_values(base, fields, seen)


def reworded(entry: ChronicleEntry, field: Field, values: Sequence[str]) -> ChronicleEntry:
    """With these values for the field. Pass the result to `edited`, which gives them real edit ids."""
    fields = {each: _values(entry, each) for each in FIELDS}
    fields[field] = {str(len(values) - place): each for place, each in enumerate(values)}
    return _with_values(entry, fields, _seen(entry))


def _surviving(one: ChronicleEntry, other: ChronicleEntry, field: Field) -> _Values:
    found: dict[str, str] = {}
    for mine, theirs in ((one, other), (other, one)):
        for edit, value in _values(mine, field).items():
            if edit in _values(theirs, field) or not _has_seen(theirs, edit):
                found[edit] = max(value, found.get(edit, ""))
    return found


def _has_seen(entry: ChronicleEntry, edit: str) -> bool:
    """A deletion in format version 2 does not say what it had seen."""
    return edit in _seen(entry) or (entry.gone and not entry.edits and edit.startswith(_FIRST))


def _seen(entry: ChronicleEntry) -> set[str]:
    return {_FIRST, _origin(entry), *entry.edits}


def _origin(entry: ChronicleEntry) -> str:
    """The edit that set any field that `set_by` does not name."""
    if not entry.revision:
        return _FIRST
    return _FIRST + _digest(entry.revision, entry.text, entry.title, entry.private)


def _values(entry: ChronicleEntry, field: Field) -> _Values:
    if entry.gone:
        return {}
    rivals = {each.edit: each.value for each in entry.rivals if each.field == field}
    return {entry.set_by.get(field) or _origin(entry): entry.values_of(field)[0]} | rivals


def _with_values(entry: ChronicleEntry, fields: Mapping[Field, _Values], seen: set[str]) -> ChronicleEntry:
    """A blank value comes last, so that an entry is private if any device says so."""
    ranked = {
        field: sorted(values.items(), key=lambda pair: (bool(pair[1]), pair[0]), reverse=True)
        for field, values in fields.items()
    }
    return replace(
        entry,
        text=ranked["text"][0][1],
        title=ranked["title"][0][1],
        private=bool(ranked["private"][0][1]),
        set_by={field: each[0][0] for field, each in ranked.items() if each[0][0] != _FIRST},
        rivals=tuple(Conflict(field, *pair) for field, each in ranked.items() for pair in each[1:]),
        edits=tuple(sorted(seen - {_FIRST})),
        revision=0,
    )


def _digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:8]
