"""One action as Undo keeps it: a patch that takes each changed record back, and a hash of what it left.

Undo declines if the hash no longer matches. So it never does arithmetic backwards or reverts another tab.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from secondwind.core import parts
from secondwind.core.character import Character
from secondwind.core.event import ROLL, Event, trimmed
from secondwind.core.history import VersionVector
from secondwind.core.rule_set import RuleSet
from secondwind.files import records, starter, stored
from secondwind.files.chronicle_pages import gm_fields, is_deleted
from secondwind.files.header import VERSION, Fields
from secondwind.files.keys import CAMPAIGN
from secondwind.files.records import Item
from secondwind.storage import patches
from secondwind.storage.chronicles import Changes
from secondwind.storage.library import Library

# These only ever move forwards, even when a step is undone, so no digest includes them.
_DERIVED = ("history", "edition", "version")
# Each field of these has its own patch, so that one can be undone after another has changed.
_SECTIONS = ("build", "growth", "kit", "review", "seat")


@dataclass(frozen=True)
class Step:
    """It is stored under these field names. `changes` holds, by each record's key:

    - "back", a patch for each field that changed; or else "whole", the record that was deleted or None
    - "was" and "left", digests of those fields before the step and after it
    - "taught", for an import, each version vector in the history before the step and after it
    """

    label: str
    changes: Mapping[str, Fields]
    # Rule sets that the step replaced, which storage may drop. By "old new" fingerprints, a patch on the new.
    rule_sets: Mapping[str, patches.Patch] = field(default_factory=dict)
    imported: bool = False
    # It took something out of Recently deleted, which goes back there when it is undone.
    restored: bool = False
    # Its place in a stack.
    number: int = 0
    when: int = 0
    # The names of those whom it changed.
    whom: str = ""
    # The screen, id and tab where it was made.
    made_on: str = ""
    # The keys of what it put under Recently deleted. Undo removes those again.
    kept: Sequence[str] = ()
    # The keys of a deleted campaign's chronicle pages and shared-table records.
    owned: Sequence[str] = ()
    # The file format's version. An upgrade drops older steps, which would each need a migration.
    version: int = VERSION
    # Changes to chronicles: campaign id -> entry id -> (its old text or None, a digest of its new words)
    told: Mapping[str, Mapping[str, Sequence[Any]]] = field(default_factory=dict)
    # For a shared table: a phone's move with its id there, or the GM's ruling.
    sent: Sequence[Any] = ()
    # For each table that it took someone from, by campaign id, the `_time_digest` afterwards.
    tables: Mapping[str, str] = field(default_factory=dict)

    @property
    def removes(self) -> list[str]:
        """The records that taking it back would delete."""
        return [key for key, change in self.changes.items() if "whole" in change and not change["whole"]]

    @property
    def brings_back(self) -> list[str]:
        return [key for key, change in self.changes.items() if change.get("whole")]

    @property
    def only_play(self) -> bool:
        fields = (name for change in self.changes.values() for name in change.get("back", ["whole"]))
        names = {"play" if each == "seat.requests" else parts.section_of(each) for each in fields}
        return "play" in names and names <= {"play", "growth", "gm", "table", *_DERIVED}


def read_step(text: str) -> Step | None:
    """None for one that is damaged, or is of another version."""
    with suppress(ValueError, TypeError, AttributeError):
        step = Step(**json.loads(text))
        sound = all({"back", "whole"} & each.keys() and "left" in each for each in step.changes.values())
        return step if sound and step.version == VERSION else None
    return None


def _flatten(record: Fields) -> Fields:
    """With "kit.gear" for the field gear of kit, and without the history, which Undo adds to."""
    flat: Fields = {}
    for name, value in record.items():
        if name in _SECTIONS:
            flat |= {f"{name}.{inner}": each for inner, each in value.items()}
        elif name != "history":
            flat[name] = value
    return flat


def _unflatten(flat: Fields) -> Fields:
    record: Fields = {}
    for name, value in flat.items():
        section, _, inner = name.partition(".")
        if section in _SECTIONS and inner:
            record.setdefault(section, {})[inner] = value
        else:
            record[name] = value
    return record


def _fields_digest(flat: Fields | None, names: Collection[str] | None) -> str:
    if flat is None:
        return ""
    chosen = {name: flat.get(name) for name in (flat if names is None else names) if name not in _DERIVED}
    # A log may have been shortened to make room, so only its end counts.
    if play := chosen.get("play"):
        chosen["play"] = {**play, "log": play.get("log", [])[-1:]}
    return records.digest(chosen)


def _change(old: Fields | None, new: Fields | None, model: Item | None) -> Fields:
    before, after = (each and _flatten(each) for each in (old, new))
    back = patches.diff(after, before, model) if before and after else None
    digests = {"was": _fields_digest(before, back), "left": _fields_digest(after, back)}
    return digests | ({"whole": old} if back is None else {"back": back})


def step_between(
    label: str, before: Mapping[str, tuple[str, Item] | None], library: Library, *, imported: bool
) -> Step:
    """`before` holds each changed record's old text and item."""
    changes, rule_sets = {}, {}
    for key, was in before.items():
        old = library.fields_in(was[0]) if was else None
        new = library.fields_in(text) if (text := library.store.texts.get(key)) else None
        changes[key] = _change(old, new, library.get(key))
        if imported and old and new:
            earlier, since = old.get("history", {}), new.get("history", {})
            pairs = {name: [earlier.get(name, {}), since.get(name, {})] for name in earlier | since}
            changes[key]["taught"] = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
        if was and old and old["rules"] != (new or {}).get("rules") and not old["rules"].startswith(CAMPAIGN):
            base, base_rules = _base_rules_for(old["game"], new["rules"] if new else "", library)
            if (name := f"{old['rules']} {base}") not in rule_sets:
                rule_sets[name] = patches.diff(base_rules, records.write_rules(was[1].rules), was[1])
    left = (_table_left(was[1], library.get(key)) for key, was in before.items() if was)
    tables = {id: _time_digest(id, library) for id in dict.fromkeys(left) if id}
    return Step(label, changes, rule_sets, imported, tables=tables)


def _table_left(old: Item, new: Item | None) -> str:
    """The id of the table that a character has gone from, or that has gone itself."""
    return _table_of(old) if _table_of(old) != _table_of(new) else ""


def _table_of(item: Item | None) -> str:
    if isinstance(item, Character):
        return "" if item.seat.away else item.seat.table
    return item.id if item and item.table else ""


def _time_digest(table: str, library: Library) -> str:
    """Of a table's clock, turn and round. If its campaign is gone, each character keeps its own time."""
    seated = library.characters(key for key, each in library.summaries().items() if each.table == table)
    present, campaign = [each for each in seated if not each.seat.away], library.campaign(table)
    gm_table = campaign and campaign.table
    moments = [gm_table.moment] if gm_table else [each.play.moment for each in present]
    round = max((each.round for each in present), default=0)
    return records.digest([sorted({(each.clock, each.turn) for each in moments}), round])


def _base_rules_for(game: str, fingerprint: str, library: Library) -> tuple[str, Fields]:
    """The stored rule set with that fingerprint, or else "" and the game's starter set."""
    rules = library.rule_set(game, fingerprint)
    return fingerprint if rules else "", records.write_rules(rules or starter.rules(game))


def chronicle_undo(before: Changes, after: Changes) -> dict[str, dict[str, Sequence[Any]]]:
    """For `Step.told`."""
    return {
        id: {entry: (old, _words_digest(after[id][entry])) for entry, old in entries.items()}
        for id, entries in before.items()
    }


def _words_digest(entry: str | None) -> str:
    """It includes `private`, so that Undo never makes public what another tab has made private."""
    words = gm_fields(entry)
    return records.digest([words, json.loads(entry).get("private", False)]) if entry and words else ""


def joined_keystrokes(first: Step, second: Step, library: Library) -> Step | None:
    """Two keystrokes joined into one step. None unless the second began where the first ended."""

    def shape(step: Step, digest: str) -> object:
        return {key: (set(each.get("back", ())), each[digest]) for key, each in step.changes.items()}

    if shape(first, "left") != shape(second, "was") or second.told or first.removes or second.brings_back:
        return None
    changes, rule_sets = {}, {}
    for key, change in first.changes.items():
        now = library.fields_in(library.store.texts[key])
        between = patches.apply(second.changes[key]["back"], _flatten(now))
        old = patches.apply(change["back"], between)
        # A field that is typed back to what it was stays in the step, for the next keystroke to follow.
        back = patches.setting({name: old.get(name) for name in change["back"]})
        back |= patches.diff(_flatten(now), old, library.get(key))
        changes[key] = {**change, "back": back, "left": second.changes[key]["left"]}
        if name := next((each for each in first.rule_sets if each.startswith(old["rules"])), ""):
            base, base_rules = _base_rules_for(now["game"], now["rules"], library)
            if (later := f"{between['rules']} {base}") not in second.rule_sets:
                return None
            rules = patches.apply(first.rule_sets[name], patches.apply(second.rule_sets[later], base_rules))
            rule_sets[f"{old['rules']} {base}"] = patches.diff(base_rules, rules, library.get(key))
    kept = [*first.kept, *second.kept]
    return replace(first, changes=changes, rule_sets=rule_sets, whom=second.whom, kept=kept)


def behind_their_tables(step: Step, items: Mapping[str, Item | None], library: Library) -> list[Item]:
    """Those of the `reverted` items that return to a table which has moved on without them."""
    moved = {id for id, time in step.tables.items() if _time_digest(id, library) != time}
    return [item for key, item in items.items() if item and _table_left(item, library.get(key)) in moved]


def reverted_entries(step: Step, library: Library) -> Changes | None:
    """The chronicles' entries as they were before the step. None if the GM has reworded one since."""
    for id, entries in step.told.items():
        if not (library.campaign(id) or CAMPAIGN + id in step.brings_back):
            return None
        present = library.chronicles.entries(id, entries)
        if any(_words_digest(present[entry]) != left for entry, (_, left) in entries.items()):
            return None
    return {id: {entry: old for entry, (old, _) in entries.items()} for id, entries in step.told.items()}


def _present(key: str, library: Library) -> Fields | None:
    return _flatten(stored.from_text(library.store.texts[key])) if library.get(key) else None


def _as_left(key: str, change: Fields, library: Library) -> tuple[Fields | None, tuple[Event, ...]] | None:
    """The record as the step left it, and the rolls made since. None if more than that has changed.

    A player's roll does not stand in the way of the GM's Undo.
    """
    item, now, names = library.get(key), _present(key, library), change.get("back")
    if _fields_digest(now, names) == change["left"]:
        return now, ()
    if library.shared and isinstance(item, Character) and now and "play" in (names or ()):
        log, play = item.play.log, now.get("play", {})
        for kept in reversed(range(len(log))):
            if log[kept].about != ROLL:
                break
            then = now | {"play": play | {"log": play.get("log", [])[:kept]}}
            if _fields_digest(then, names) == change["left"]:
                return then, log[kept:]
    return None


def changed_since(step: Step, library: Library) -> list[str]:
    """The records that stand in its way."""
    return [key for key, change in step.changes.items() if _as_left(key, change, library) is None]


def reverted(step: Step, library: Library) -> dict[str, Item | None] | None:
    """The items as they were before the step. None if the same fields have been changed since."""

    def find_rules(game: str, fingerprint: str) -> RuleSet:
        for name, patch in () if library.rule_set(game, fingerprint) else step.rule_sets.items():
            old, _, base = name.partition(" ")
            if old == fingerprint and (found := _base_rules_for(game, base, library))[0] == base:
                return records.read_rules(patches.apply(patch, found[1]))
        return library.find_rules(game, fingerprint)

    items: dict[str, Item | None] = {}
    texts = dict(library.store.texts)
    # Campaigns first, as an NPC's old fields may refer to the rules that its campaign had then.
    for key in sorted(step.changes, key=lambda key: not key.startswith(CAMPAIGN)):
        change, item = step.changes[key], library.get(key)
        if (left := _as_left(key, change, library)) is None:
            return None
        now, rolls = left
        old = _unflatten(patches.apply(change["back"], now or {})) if "back" in change else change["whole"]
        before = stored.read_item(old, texts, find_rules) if old else None
        if before and key.startswith(CAMPAIGN):
            texts[key] = stored.to_text(old)
        if before and item:
            # The history stays: to other devices, an Undo is one more edit.
            history = _history_without_import(item, before, change) if step.imported else item.history
            before = replace(before, history=history)
        if isinstance(before, Character) and item:
            before = before.with_play(log=trimmed(before.play.log + rolls)) if rolls else before
            # The build may have changed under the play that comes back.
            before = before.fitted_to_sheet()
        items[key] = before
    return items


def never_happened(step: Step, library: Library) -> bool:
    """Whether all is as before the step. A reload keeps a step, but not a change that had no room."""
    entries_as_before = all(
        gm_fields(present[entry]) == gm_fields(old)
        and bool(present[entry]) == bool(old and not is_deleted(old))
        for id, entries in step.told.items()
        for present in [library.chronicles.entries(id, entries)]
        for entry, (old, _) in entries.items()
    )
    return entries_as_before and all(
        _fields_digest(_present(key, library), each.get("back")) == each["was"]
        for key, each in step.changes.items()
    )


def _history_without_import(item: Item, before: Item, change: Fields) -> dict[str, VersionVector]:
    """The history from before an import, so that the same file counts as newer again."""
    history = dict(item.history)
    ledgers = [part for part in parts.differing(item, before) if parts.is_ledger(item, part)]
    for part in ledgers:
        # A version left behind for an entry that goes would mean that it had been removed on purpose.
        for key in parts.entries_of(item, part).keys() - parts.entries_of(before, part):
            history.pop(parts.history_key(part, key), None)
    # The name's history is among the build's.
    fields = ["build.name" if name in ("name", "npc") else name for name in change.get("back", ())]
    for name, (old, imported) in change.get("taught", {}).items():
        part = name.partition("/")[0]
        goes_back = any(f"{part}.".startswith(f"{each}.") or each.startswith(f"{part}.") for each in fields)
        since = {copy: at for copy, at in history.get(name, {}).items() if at != imported.get(copy)}
        if name in ledgers:
            # This copy's later edits stay, or a file could bring back an entry that was undone here.
            history[name] = old | {copy: at for copy, at in since.items() if copy == item.copy}
        else:
            history[name] = old if goes_back else old | since
    return {name: version for name, version in history.items() if version}
