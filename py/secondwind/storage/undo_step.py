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
from secondwind.files import records, starter
from secondwind.files.chronicle_pages import gm_fields
from secondwind.files.header import VERSION, Fields
from secondwind.files.keys import CAMPAIGN
from secondwind.files.records import Item
from secondwind.storage import patches
from secondwind.storage.chronicles import Changes
from secondwind.storage.library import Library

# These only ever move forwards, even when a step is undone, so no digest includes them.
_DERIVED = ("history", "edition", "version")
# Each field of these has its own patch, so that one can be undone after another has changed.
_SECTIONS = ("build", "growth", "kit", "review")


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
    # For each table that it took someone from, by campaign id, the `time_digest` afterwards.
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
        names = {
            parts.section_of(name)
            for change in self.changes.values()
            for name in change.get("back", ["whole"])
        }
        return "play" in names and names <= {"play", "growth", "gm", "table", *_DERIVED}


def read_step(text: str) -> Step | None:
    """None for one that is damaged, or is of another version."""
    with suppress(ValueError, TypeError, AttributeError):
        step = Step(**json.loads(text))
        sound = all({"back", "whole"} & each.keys() and "left" in each for each in step.changes.values())
        return step if sound and step.version == VERSION else None
    return None


def flatten(record: Fields) -> Fields:
    """With "kit.gear" for the field gear of kit, and without the history, which Undo adds to."""
    flat: Fields = {}
    for name, value in record.items():
        if name in _SECTIONS:
            flat |= {f"{name}.{inner}": each for inner, each in value.items()}
        elif name != "history":
            flat[name] = value
    return flat


def unflatten(flat: Fields) -> Fields:
    record: Fields = {}
    for name, value in flat.items():
        section, _, inner = name.partition(".")
        if section in _SECTIONS and inner:
            record.setdefault(section, {})[inner] = value
        else:
            record[name] = value
    return record


def fields_digest(flat: Fields | None, names: Collection[str] | None) -> str:
    if flat is None:
        return ""
    chosen = {name: flat.get(name) for name in (flat if names is None else names) if name not in _DERIVED}
    # A log may have been shortened to make room, so only its end counts.
    if play := chosen.get("play"):
        chosen["play"] = {**play, "log": play.get("log", [])[-1:]}
    return records.digest(chosen)


def _change(old: Fields | None, new: Fields | None, model: Item | None) -> Fields:
    before, after = (each and flatten(each) for each in (old, new))
    back = patches.diff(after, before, model) if before and after else None
    digests = {"was": fields_digest(before, back), "left": fields_digest(after, back)}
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
            old_history, new_history = old.get("history", {}), new.get("history", {})
            versions = (
                (name, old_history.get(name, {}), new_history.get(name, {}))
                for name in old_history | new_history
            )
            changes[key]["taught"] = {name: pair for name, *pair in versions if pair[0] != pair[1]}
        if was and old and old["rules"] != (new or {}).get("rules") and not old["rules"].startswith(CAMPAIGN):
            base, base_rules = base_rules_for(old["game"], new["rules"] if new else "", library)
            if (name := f"{old['rules']} {base}") not in rule_sets:
                rule_sets[name] = patches.diff(base_rules, records.write_rules(was[1].rules), was[1])
    left = (table_left(was[1], library.get(key)) for key, was in before.items() if was)
    tables = {id: time_digest(id, library) for id in dict.fromkeys(left) if id}
    return Step(label, changes, rule_sets, imported, tables=tables)


def table_left(old: Item, new: Item | None) -> str:
    """The id of the table that a character has gone from, or that has gone itself."""
    return _table_of(old) if _table_of(old) != _table_of(new) else ""


def _table_of(item: Item | None) -> str:
    if isinstance(item, Character):
        return "" if item.seat.away else item.seat.table
    return item.id if item and item.table else ""


def time_digest(table: str, library: Library) -> str:
    """Of a table's clock, turn and round. If its campaign is gone, each character keeps its own time."""
    seated = library.characters(key for key, each in library.summaries().items() if each.table == table)
    present, campaign = [each for each in seated if not each.seat.away], library.campaign(table)
    moments = (
        [campaign.table.moment] if campaign and campaign.table else [each.play.moment for each in present]
    )
    round = max((each.round for each in present), default=0)
    return records.digest([sorted({(each.clock, each.turn) for each in moments}), round])


def base_rules_for(game: str, fingerprint: str, library: Library) -> tuple[str, Fields]:
    """The stored rule set with that fingerprint, or else "" and the game's starter set."""
    rules = library.rule_set(game, fingerprint)
    return fingerprint if rules else "", records.write_rules(rules or starter.rules(game))


def chronicle_undo(before: Changes, after: Changes) -> dict[str, dict[str, Sequence[Any]]]:
    """For `Step.told`."""
    return {
        id: {entry: (old, words_digest(after[id][entry])) for entry, old in entries.items()}
        for id, entries in before.items()
    }


def words_digest(entry: str | None) -> str:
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
        between = patches.apply(second.changes[key]["back"], flatten(now))
        old = patches.apply(change["back"], between)
        # A field that is typed back to what it was stays in the step, for the next keystroke to follow.
        back = patches.setting({name: old.get(name) for name in change["back"]})
        back |= patches.diff(flatten(now), old, library.get(key))
        changes[key] = {**change, "back": back, "left": second.changes[key]["left"]}
        if name := next((each for each in first.rule_sets if each.startswith(old["rules"])), ""):
            base, base_rules = base_rules_for(now["game"], now["rules"], library)
            if (later := f"{between['rules']} {base}") not in second.rule_sets:
                return None
            rules = patches.apply(first.rule_sets[name], patches.apply(second.rule_sets[later], base_rules))
            rule_sets[f"{old['rules']} {base}"] = patches.diff(base_rules, rules, library.get(key))
    kept = [*first.kept, *second.kept]
    return replace(first, changes=changes, rule_sets=rule_sets, whom=second.whom, kept=kept)
