"""Undo steps: the patch that takes each changed record back, and a digest of what the action left."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from secondwind.core import parts
from secondwind.core.character import Character
from secondwind.core.event import ROLL, Event, trimmed
from secondwind.core.history import Ancestry
from secondwind.core.rule_set import RuleSet
from secondwind.files import json_text, records, starter, stored
from secondwind.files.chronicle_pages import is_gone, words_in
from secondwind.files.envelope import VERSION, Fields
from secondwind.files.keys import CAMPAIGN, number_of
from secondwind.files.records import Item
from secondwind.storage import patches
from secondwind.storage.backend import CannotStore, Storage
from secondwind.storage.chronicles import Changes
from secondwind.storage.deleted import MUCH_TEXT, SECONDS_KEPT
from secondwind.storage.library import Library
from secondwind.storage.store import Store

MOST_STEPS = 100
MOST_TEXT = 1_000_000
_PAUSE_SECONDS = 30
# These follow from a record's other fields, and move on even when a step is taken back.
_BOOKKEEPING = ("history", "edition", "version")
# Sections whose fields stand alone, so that Undo can take one back after another has changed.
_DIVIDED = ("build", "growth", "kit", "review")


@dataclass(frozen=True)
class Step:
    """`changes` holds, by each record's key:

    - "back", a patch for each field that changed; or else "whole", the record that was deleted or None
    - "was" and "left", digests of those fields before the step and after it
    - "taught", for an import, the marks before and after under each name in the history
    """

    label: str
    changes: Mapping[str, Fields]
    # The rule sets that records gave up, which may be swept away. Each is a patch on the one that followed.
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
    # What it put under Recently deleted, which taking it back makes needless.
    kept: Sequence[str] = ()
    # The chronicle's pages and the shared table's records that a deleted campaign had.
    owned: Sequence[str] = ()
    # The format version of the fields in `changes`.
    version: int = VERSION
    # Campaign id -> id of a chronicle's entry -> its old text or None, and a digest of the words that it left
    told: Mapping[str, Mapping[str, Sequence[Any]]] = field(default_factory=dict)
    # For a shared table: a phone's move with its id there, or the GM's ruling.
    sent: Sequence[Any] = ()
    # By campaign id, a digest of the time and round that it left at each table which it took someone from.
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
        return "play" in names and names <= {"play", "growth", "gm", "table", *_BOOKKEEPING}


def step_in(text: str) -> Step | None:
    """None for one that is damaged, or is of another version."""
    with suppress(ValueError, TypeError, AttributeError):
        step = Step(**json.loads(text))
        sound = all({"back", "whole"} & each.keys() and "left" in each for each in step.changes.values())
        return step if sound and step.version == VERSION else None
    return None


def _flat(record: Fields) -> Fields:
    """With "kit.gear" for the field gear of kit, and without the history, which Undo adds to."""
    flat: Fields = {}
    for name, value in record.items():
        if name in _DIVIDED:
            flat |= {f"{name}.{inner}": each for inner, each in value.items()}
        elif name != "history":
            flat[name] = value
    return flat


def _nested(flat: Fields) -> Fields:
    record: Fields = {}
    for name, value in flat.items():
        section, _, inner = name.partition(".")
        if section in _DIVIDED and inner:
            record.setdefault(section, {})[inner] = value
        else:
            record[name] = value
    return record


def _digest(flat: Fields | None, names: Collection[str] | None) -> str:
    if flat is None:
        return ""
    chosen = {name: flat.get(name) for name in (flat if names is None else names) if name not in _BOOKKEEPING}
    # A log may have been shortened to make room, so only its end counts.
    if play := chosen.get("play"):
        chosen["play"] = {**play, "log": play.get("log", [])[-1:]}
    return records.digest(chosen)


def _change(old: Fields | None, new: Fields | None) -> Fields:
    before, after = (each and _flat(each) for each in (old, new))
    back = patches.between_fields(after, before) if before and after else None
    digests = {"was": _digest(before, back), "left": _digest(after, back)}
    return digests | ({"whole": old} if back is None else {"back": back})


def step_between(
    label: str, before: Mapping[str, tuple[str, Item] | None], library: Library, *, imported: bool
) -> Step:
    """`before` holds each changed record's old text and item."""
    changes, rule_sets = {}, {}
    for key, was in before.items():
        old = library.fields_in(was[0]) if was else None
        new = library.fields_in(text) if (text := library.store.texts.get(key)) else None
        changes[key] = _change(old, new)
        if imported and old and new:
            knew, knows = old.get("history", {}), new.get("history", {})
            marks = ((name, knew.get(name, {}), knows.get(name, {})) for name in knew | knows)
            changes[key]["taught"] = {name: pair for name, *pair in marks if pair[0] != pair[1]}
        if was and old and old["rules"] != (new or {}).get("rules") and not old["rules"].startswith(CAMPAIGN):
            base, base_rules = _base_rules(old["game"], new["rules"] if new else "", library)
            if (name := f"{old['rules']} {base}") not in rule_sets:
                rule_sets[name] = patches.between(base_rules, records.write_rules(was[1].rules))
    left = (_table_left(was[1], library.get(key)) for key, was in before.items() if was)
    tables = {id: _time_at(id, library) for id in dict.fromkeys(left) if id}
    return Step(label, changes, rule_sets, imported, tables=tables)


def _table_left(old: Item, new: Item | None) -> str:
    """The id of the table that a character has gone from, or that has gone itself."""
    return _table_of(old) if _table_of(old) != _table_of(new) else ""


def _table_of(item: Item | None) -> str:
    if isinstance(item, Character):
        return "" if item.seat.away else item.seat.table
    return item.id if item and item.table else ""


def _time_at(table: str, library: Library) -> str:
    """With its campaign gone, each who has a seat there keeps a time of their own."""
    seated = library.characters(key for key, each in library.summaries().items() if each.table == table)
    present, campaign = [each for each in seated if not each.seat.away], library.campaign(table)
    moments = (
        [campaign.table.moment] if campaign and campaign.table else [each.play.moment for each in present]
    )
    round = max((each.round for each in present), default=0)
    return records.digest([sorted({(each.clock, each.turn) for each in moments}), round])


def latecomers(step: Step, items: Mapping[str, Item | None], library: Library) -> list[Item]:
    """Those of the `reverted` items that return to a table which has moved on without them."""
    moved = {id for id, time in step.tables.items() if _time_at(id, library) != time}
    return [item for key, item in items.items() if item and _table_left(item, library.get(key)) in moved]


def _base_rules(game: str, mark: str, library: Library) -> tuple[str, Fields]:
    """The stored rule set of that fingerprint, or else the game's starter set, with no mark."""
    rules = library.rule_set(game, mark)
    return mark if rules else "", records.write_rules(rules or starter.rules(game))


def retelling(before: Changes, after: Changes) -> dict[str, dict[str, Sequence[Any]]]:
    """For `Step.told`."""
    return {
        id: {entry: (old, _words_digest(after[id][entry])) for entry, old in entries.items()}
        for id, entries in before.items()
    }


def _words_digest(entry: str | None) -> str:
    """Of who may read them too, so that Undo never makes public what another tab has made private."""
    words = words_in(entry)
    return records.digest([words, json.loads(entry).get("private", False)]) if entry and words else ""


def untold(step: Step, library: Library) -> Changes | None:
    """The entries as they were before the step. None if the GM's words in one have been changed since."""
    for id, entries in step.told.items():
        if not (library.campaign(id) or CAMPAIGN + id in step.brings_back):
            return None
        present = library.chronicles.entries(id, entries)
        if any(_words_digest(present[entry]) != left for entry, (_, left) in entries.items()):
            return None
    return _as_told_before(step)


def _as_told_before(step: Step) -> Changes:
    return {id: {entry: old for entry, (old, _) in entries.items()} for id, entries in step.told.items()}


def continued(first: Step, second: Step, library: Library) -> Step | None:
    """One step for two keystrokes, if the second changed only what the first left."""

    def shape(step: Step, digest: str) -> object:
        return {key: (set(each.get("back", ())), each[digest]) for key, each in step.changes.items()}

    if shape(first, "left") != shape(second, "was") or second.told or first.removes or second.brings_back:
        return None
    changes, rule_sets = {}, {}
    for key, change in first.changes.items():
        now = library.fields_in(library.store.texts[key])
        between = patches.applied(second.changes[key]["back"], _flat(now))
        old = patches.applied(change["back"], between)
        # A field that is typed back to what it was stays in the step, for the next keystroke to follow.
        back: Fields = {name: ["set", old[name]] if name in old else ["remove"] for name in change["back"]}
        back |= patches.between_fields(_flat(now), old)
        changes[key] = {**change, "back": back, "left": second.changes[key]["left"]}
        if name := next((each for each in first.rule_sets if each.startswith(old["rules"])), ""):
            base, base_rules = _base_rules(now["game"], now["rules"], library)
            if (later := f"{between['rules']} {base}") not in second.rule_sets:
                return None
            rules = patches.applied(
                first.rule_sets[name], patches.applied(second.rule_sets[later], base_rules)
            )
            rule_sets[f"{old['rules']} {base}"] = patches.between(base_rules, rules)
    kept = [*first.kept, *second.kept]
    return replace(first, changes=changes, rule_sets=rule_sets, whom=second.whom, kept=kept)


def _present(key: str, library: Library) -> Fields | None:
    return _flat(stored.fields_in(library.store.texts[key])) if library.get(key) else None


def _as_left(key: str, change: Fields, library: Library) -> tuple[Fields | None, tuple[Event, ...]] | None:
    """The record as the step left it, and the rolls made since. None if more than that has changed.

    A player's roll does not stand in the way of the GM's Undo.
    """
    item, now, names = library.get(key), _present(key, library), change.get("back")
    if _digest(now, names) == change["left"]:
        return now, ()
    if library.shared and isinstance(item, Character) and now and "play" in (names or ()):
        log, play = item.play.log, now.get("play", {})
        for kept in reversed(range(len(log))):
            if log[kept].about != ROLL:
                break
            then = now | {"play": play | {"log": play.get("log", [])[:kept]}}
            if _digest(then, names) == change["left"]:
                return then, log[kept:]
    return None


def changed_since(step: Step, library: Library) -> list[str]:
    """The records that stand in its way."""
    return [key for key, change in step.changes.items() if _as_left(key, change, library) is None]


def reverted(step: Step, library: Library) -> dict[str, Item | None] | None:
    """The items as they were before the step. None if the same fields have been changed since."""

    def find_rules(game: str, mark: str) -> RuleSet:
        for name, patch in () if library.rule_set(game, mark) else step.rule_sets.items():
            old, _, base = name.partition(" ")
            if old == mark and (found := _base_rules(game, base, library))[0] == base:
                return records.read_rules(patches.applied(patch, found[1]))
        return library.find_rules(game, mark)

    items: dict[str, Item | None] = {}
    texts = dict(library.store.texts)
    # Campaigns first, as an NPC's old fields may refer to the rules that its campaign had then.
    for key in sorted(step.changes, key=lambda key: not key.startswith(CAMPAIGN)):
        change, item = step.changes[key], library.get(key)
        if (left := _as_left(key, change, library)) is None:
            return None
        now, rolls = left
        old = _nested(patches.applied(change["back"], now)) if "back" in change else change["whole"]
        before = stored.read_item(old, texts, find_rules) if old else None
        if before and key.startswith(CAMPAIGN):
            texts[key] = stored.text_of(old)
        if before and item:
            # To other devices, taking an edit back is one more edit.
            history = _unlearned(item, before, change) if step.imported else item.history
            before = replace(before, history=history)
        if isinstance(before, Character) and item:
            before = before.playing(log=trimmed(before.play.log + rolls)) if rolls else before
            # The build may have changed under the play that comes back.
            before = before.fitted_to_sheet()
        items[key] = before
    return items


def never_happened(step: Step, library: Library) -> bool:
    """A step outlives a reload. A change that was waiting for room does not."""
    never_told = all(
        words_in(present[entry]) == words_in(old) and bool(present[entry]) == bool(old and not is_gone(old))
        for id, entries in _as_told_before(step).items()
        for present in [library.chronicles.entries(id, entries)]
        for entry, old in entries.items()
    )
    return never_told and all(
        _digest(_present(key, library), each.get("back")) == each["was"] for key, each in step.changes.items()
    )


def _unlearned(item: Item, before: Item, change: Fields) -> dict[str, Ancestry]:
    """The history once an import is taken back, after which the same file is news again."""
    history = dict(item.history)
    ledgers = [part for part in parts.differing(item, before) if parts.is_ledger(item, part)]
    for part in ledgers:
        # Any mark that stayed on an entry which goes would read as its removal.
        for key in parts.entries_of(item, part).keys() - parts.entries_of(before, part):
            history.pop(parts.mark_of(part, key), None)
    # The name's history is among the build's.
    fields = ["build.name" if name in ("name", "npc") else name for name in change.get("back", ())]
    for name, (knew, learned) in change.get("taught", {}).items():
        part = name.partition("/")[0]
        goes_back = any(f"{part}.".startswith(f"{each}.") or each.startswith(f"{part}.") for each in fields)
        since = {copy: mark for copy, mark in history.get(name, {}).items() if mark != learned.get(copy)}
        if name in ledgers:
            # What was added and undone here meanwhile must not come back as news from a copy that has it.
            history[name] = knew | {copy: mark for copy, mark in since.items() if copy == item.copy}
        else:
            history[name] = knew if goes_back else knew | since
    return {name: marks for name, marks in history.items() if marks}


@dataclass(frozen=True)
class Keystroke:
    field: str
    length: int
    time: int

    def follows(self, last: "Keystroke") -> bool:
        """Whether the two make one step. Wiping out much text starts another, so that it can be had back."""
        wiped = last.length - self.length > MUCH_TEXT
        return self.field == last.field and self.time - last.time < _PAUSE_SECONDS and not wiped


class Stack:
    """Steps by rising number, one to a key, so that a tap writes only its own.

    They lie beside the records, and so outlive their tab. A tab has those that it made, and those that were
    there when it opened. A step for which the browser's storage has no room moves to the tab's own.
    """

    def __init__(self, store: Store, tab: Storage, prefix: str) -> None:
        self._store, self._tab, self._prefix = store, tab, prefix
        self._read: dict[int, Step] = {}
        self._numbers = sorted(self._stored())
        with suppress(ValueError, TypeError):
            self._numbers = [int(each) for each in json.loads(tab.get(prefix) or "")]
        in_tab = tab.everything()
        self._in_tab = {each: in_tab[self._key(each)] for each in self._numbers if self._key(each) in in_tab}
        self._note_numbers()

    def steps(self, mentioning: Collection[str] = ()) -> Iterator[Step]:
        """From the newest, those that mention any of these keys or ids or, with none, all."""
        for number, text in reversed(self._texts().items()):
            wanted = not mentioning or any(f'"{each}"' in text for each in mentioning)
            if wanted and (step := self._step(number, text)):
                yield step

    def newest(self, mentioning: Collection[str] = ()) -> Step | None:
        return next(self.steps(mentioning), None)

    def of_every_tab(self) -> Iterator[Step]:
        """From the newest."""
        texts = sorted((self._stored() | self._texts()).items(), reverse=True)
        return filter(None, (self._step(number, text) for number, text in texts))

    def push(self, step: Step) -> None:
        stored, self._numbers = self._stored(), list(self._texts())
        # By the revision, so that no number is used twice and no tab takes another's step for its own.
        number = max(self._store.bookkeeping.revision, max((*stored, *self._numbers), default=0) + 1)
        self._read = {each: known for each, known in self._read.items() if each in self._numbers}
        self._read[number] = step = replace(step, number=number)
        text = json_text.in_ascii(json_text.write(vars(step)))
        self._trim(len(text), step.when)
        if not self._store.keep_step(self._key(number), text):
            self._keep_in_tab(number, text)
        self._take_given_up()
        self._numbers.append(number)
        self._note_numbers()

    def drop(self, number: int) -> None:
        self._store.drop_step(self._key(number))
        if self._in_tab.pop(number, None):
            self._tab.remove(self._key(number))

    def clear(self) -> None:
        for number in self._texts():
            self.drop(number)

    def _key(self, number: int) -> str:
        return f"{self._prefix}{number}"

    def _stored(self) -> dict[int, str]:
        steps = self._store.steps
        return {number_of(key): text for key, text in steps.items() if key.startswith(self._prefix)}

    def _texts(self) -> dict[int, str]:
        """Of this tab's steps, from the oldest."""
        self._take_given_up()
        steps = self._store.steps
        found = ((each, self._in_tab.get(each) or steps.get(self._key(each))) for each in self._numbers)
        return {number: text for number, text in found if text}

    def _take_given_up(self) -> None:
        given_up = self._store.steps_given_up
        for key in [key for key in given_up if key.startswith(self._prefix)]:
            text = given_up.pop(key)
            if number_of(key) in self._numbers:
                self._keep_in_tab(number_of(key), text)

    def _step(self, number: int, text: str) -> Step | None:
        if number not in self._read:
            if (step := step_in(text)) is None or step.number != number:
                self.drop(number)
                return None
            self._read[number] = step
        return self._read[number]

    def _trim(self, wanted: int, now: int) -> None:
        """For one more step of that length. A step may hold what was deleted, so it is kept no longer."""
        for number in list(self._texts())[: 1 - MOST_STEPS]:
            self.drop(number)
        texts = self._stored() | self._in_tab
        size = wanted + sum(map(len, texts.values()))
        for number, text in sorted(texts.items()):
            oldest = self._step(number, text)
            if oldest and size <= MOST_TEXT and now - oldest.when <= SECONDS_KEPT:
                break
            self.drop(number)
            size -= len(text)

    def _keep_in_tab(self, number: int, text: str) -> None:
        """With no room there either, it still lasts until a reload."""
        self._in_tab[number] = text
        with suppress(CannotStore):
            self._tab.set(self._key(number), text)

    def _note_numbers(self) -> None:
        with suppress(CannotStore):
            self._tab.set(self._prefix, json.dumps(self._numbers))
