"""Shortens a rule set for a link, by writing unchanged starter entries as ranges of indexes."""

from typing import Any

from secondwind.core.record import slug
from secondwind.files import codec, json_text, scalars, starter
from secondwind.files.errors import Unreadable
from secondwind.files.header import Fields
from secondwind.files.records import fingerprint

_BASE = "starter"


def _starter_with(mark: str) -> Fields | None:
    """By its fingerprint. A set that has been released must stay here, for the links that refer to it."""
    found = next((rules for rules in map(starter.rules, starter.names()) if fingerprint(rules) == mark), None)
    return codec.write(found, lean=True) if found else None


def shorten(rules: Fields, starter_name: str) -> Fields:
    """In each list, [3, 9] stands for the starter list's entries from 3 up to, but not including, 9."""
    mark, base = fingerprint(starter.rules(starter_name)), codec.write(starter.rules(starter_name), lean=True)
    short = {
        name: _to_ranges(rules[name], usual, with_notes="excerpt_of" not in rules)
        for name, usual in base.items()
        if isinstance(usual, list) and name in rules
    }
    return rules | short | {_BASE: mark} if short else rules


def _to_ranges(entries: list[Fields], usual: list[Fields], *, with_notes: bool) -> list[Any]:
    places = {json_text.write(entry): place for place, entry in enumerate(usual)}
    runs: list[Any] = []
    for entry in entries:
        place = places.get(json_text.write(entry))
        if place is None:
            # An id is worked out from the name, unless the entry has been renamed.
            omitted = {"id": slug(entry["name"]), "note": None if with_notes else entry.get("note")}
            runs.append(
                {key: value for key, value in entry.items() if key not in omitted or omitted[key] != value}
            )
        elif runs and isinstance(runs[-1], list) and runs[-1][1] == place:
            runs[-1][1] += 1
        else:
            runs.append([place, place + 1])
    return runs


def expand(rules: Any) -> Any:
    if not isinstance(rules, dict) or _BASE not in rules:
        return rules
    base = _starter_with(str(rules.pop(_BASE)))
    if base is None:
        raise Unreadable(
            "It is from a newer Second Wind, with other starter rules. Update the app to open it."
        )
    for name, usual in base.items():
        if isinstance(usual, list) and isinstance(rules.get(name), list):
            rules[name] = _from_ranges(rules[name], usual)
    return rules


def _from_ranges(runs: list[Any], usual: list[Fields]) -> list[Any]:
    entries: list[Any] = []
    for run in runs:
        is_a_run = isinstance(run, list) and [type(each) for each in run] == [int, int]
        entries += usual[run[0] : run[1]] if is_a_run else [run]
        if len(entries) > scalars.MOST_ITEMS:
            break
    return entries
