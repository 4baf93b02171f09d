"""Working out what undoing a step would save, or what stands in its way."""

from collections.abc import Mapping
from dataclasses import replace

from secondwind.core import parts
from secondwind.core.character import Character
from secondwind.core.event import ROLL, Event, trimmed
from secondwind.core.history import VersionVector
from secondwind.core.rule_set import RuleSet
from secondwind.files import records, stored
from secondwind.files.chronicle_pages import gm_fields, is_deleted
from secondwind.files.header import Fields
from secondwind.files.keys import CAMPAIGN
from secondwind.files.records import Item
from secondwind.storage import patches
from secondwind.storage.chronicles import Changes
from secondwind.storage.library import Library
from secondwind.storage.undo_step import (
    Step,
    base_rules_for,
    fields_digest,
    flatten,
    table_left,
    time_digest,
    unflatten,
    words_digest,
)


def behind_their_tables(step: Step, items: Mapping[str, Item | None], library: Library) -> list[Item]:
    """Those of the `reverted` items that return to a table which has moved on without them."""
    moved = {id for id, time in step.tables.items() if time_digest(id, library) != time}
    return [item for key, item in items.items() if item and table_left(item, library.get(key)) in moved]


def reverted_entries(step: Step, library: Library) -> Changes | None:
    """The chronicles' entries as they were before the step. None if the GM has reworded one since."""
    for id, entries in step.told.items():
        if not (library.campaign(id) or CAMPAIGN + id in step.brings_back):
            return None
        present = library.chronicles.entries(id, entries)
        if any(words_digest(present[entry]) != left for entry, (_, left) in entries.items()):
            return None
    return {id: {entry: old for entry, (old, _) in entries.items()} for id, entries in step.told.items()}


def _present(key: str, library: Library) -> Fields | None:
    return flatten(stored.from_text(library.store.texts[key])) if library.get(key) else None


def _without_later_rolls(
    key: str, change: Fields, library: Library
) -> tuple[Fields | None, tuple[Event, ...]] | None:
    """The record as the step left it, and the rolls made since. None if more than that has changed.

    A player's roll does not stand in the way of the GM's Undo.
    """
    item, now, names = library.get(key), _present(key, library), change.get("back")
    if fields_digest(now, names) == change["left"]:
        return now, ()
    if library.shared and isinstance(item, Character) and now and "play" in (names or ()):
        log, play = item.play.log, now.get("play", {})
        for kept in reversed(range(len(log))):
            if log[kept].about != ROLL:
                break
            then = now | {"play": play | {"log": play.get("log", [])[:kept]}}
            if fields_digest(then, names) == change["left"]:
                return then, log[kept:]
    return None


def changed_since(step: Step, library: Library) -> list[str]:
    """The records that stand in its way."""
    return [key for key, change in step.changes.items() if _without_later_rolls(key, change, library) is None]


def reverted(step: Step, library: Library) -> dict[str, Item | None] | None:
    """The items as they were before the step. None if the same fields have been changed since."""

    def find_rules(game: str, fingerprint: str) -> RuleSet:
        for name, patch in () if library.rule_set(game, fingerprint) else step.rule_sets.items():
            old, _, base = name.partition(" ")
            if old == fingerprint and (found := base_rules_for(game, base, library))[0] == base:
                return records.read_rules(patches.apply(patch, found[1]))
        return library.find_rules(game, fingerprint)

    items: dict[str, Item | None] = {}
    texts = dict(library.store.texts)
    # Campaigns first, as an NPC's old fields may refer to the rules that its campaign had then.
    for key in sorted(step.changes, key=lambda key: not key.startswith(CAMPAIGN)):
        change, item = step.changes[key], library.get(key)
        if (left := _without_later_rolls(key, change, library)) is None:
            return None
        now, rolls = left
        old = unflatten(patches.apply(change["back"], now or {})) if "back" in change else change["whole"]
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
        fields_digest(_present(key, library), each.get("back")) == each["was"]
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
