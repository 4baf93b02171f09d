"""Undo and redo for one tab: the fields that each action changed, as they were before it."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from secondwind.app.ports import CannotStore, Storage
from secondwind.app.storage.chronicles import Changes
from secondwind.app.storage.deleted import MUCH_TEXT
from secondwind.app.storage.library import Library
from secondwind.files import json_text, records, stored
from secondwind.files.chronicle_pages import words_in
from secondwind.files.envelope import VERSION, Fields
from secondwind.files.keys import CAMPAIGN, RULES
from secondwind.files.records import Item
from secondwind.rules.character import Character
from secondwind.rules.events import ROLL, Event, trimmed
from secondwind.rules.history import merged
from secondwind.rules.parts import section_of

MOST_STEPS = 100
MOST_TEXT = 1_000_000
_PAUSE_SECONDS = 30
# These follow from a record's other fields, and move on even when a step is taken back.
_BOOKKEEPING = ("history", "edition", "version")
# Sections whose fields stand alone, so that Undo can take one back after another has changed.
_DIVIDED = ("build", "growth", "kit", "review")


@dataclass(frozen=True)
class Step:
    label: str
    # Record key -> {"before": old fields or None, "fields": their names or None for all, "left": a digest}
    changes: Mapping[str, Fields]
    # Stored rule sets that the old fields name, which may be swept away in the meantime.
    rule_sets: Mapping[str, str]
    imported: bool = False
    # Its place in a stack.
    number: int = 0
    # The names of those whom it changed.
    whom: str = ""
    # The screen, id and tab where it was made.
    made_on: str = ""
    # What it put under Recently deleted, which taking it back makes needless.
    kept: Sequence[str] = ()
    # The format version of the fields in `changes`. Steps of the first did not say.
    version: int = 1
    # Campaign id -> id of a chronicle's entry -> its old text or None, and a digest of the words that it left
    told: Mapping[str, Mapping[str, Sequence[Any]]] = field(default_factory=dict)
    # Of a move that goes to a shared table: its id there, and the move.
    sent: Sequence[Any] = ()

    @property
    def removes(self) -> list[str]:
        """The records that taking it back would delete."""
        return [key for key, change in self.changes.items() if change["before"] is None]

    @property
    def only_play(self) -> bool:
        names = {
            section_of(name)
            for change in self.changes.values()
            for name in change["fields"] or ["everything"]
        }
        return "play" in names and names <= {"play", "growth", "gm", "table", *_BOOKKEEPING}


def _flat(record: Fields, names: Collection[str] = ()) -> Fields:
    """With "kit.gear" for the field gear of kit. A step from release 1 `names` whole sections."""
    flat: Fields = {}
    for name, value in record.items():
        divided = name in _DIVIDED and name not in names
        flat |= {f"{name}.{inner}": each for inner, each in value.items()} if divided else {name: value}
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


def _digest(record: Fields | None, names: list[str] | None) -> str:
    if record is None:
        return ""
    record = record if names is None else _flat(record, names)
    chosen = {
        name: record.get(name) for name in (record if names is None else names) if name not in _BOOKKEEPING
    }
    # A log may have been shortened to make room, so only its end counts.
    if play := chosen.get("play"):
        chosen["play"] = {**play, "log": play.get("log", [])[-1:]}
    return records.digest(chosen)


def step_between(label: str, before: Mapping[str, str | None], library: Library) -> Step:
    """`before` holds the old text of each changed record, and of the rule sets that those named."""
    changes, rule_sets, after = {}, {}, library.store.texts
    for key, text in before.items():
        if key.startswith(RULES):
            continue
        old, new = (library.fields_in(each) if each else None for each in (text, after.get(key)))
        names = None
        if old and new:
            old, later = _flat(old), _flat(new)
            names = [name for name in old | later if old.get(name) != later.get(name)]
            old = {name: old[name] for name in names if name in old}
        changes[key] = {"before": old, "fields": names, "left": _digest(new, names)}
        if old and (rules := before.get(mark := RULES + old.get("rules", ""))):
            rule_sets[mark] = rules
    return Step(label, changes, rule_sets, version=VERSION)


def retelling(before: Changes, after: Changes) -> dict[str, dict[str, Sequence[Any]]]:
    """For `Step.told`."""
    return {
        id: {entry: (old, _words_digest(after[id][entry])) for entry, old in entries.items()}
        for id, entries in before.items()
    }


def _words_digest(entry: str | None) -> str:
    return records.digest(words) if (words := words_in(entry)) else ""


def untold(step: Step, library: Library) -> Changes | None:
    """The entries as they were before the step. None if the GM's words in one have been changed since."""
    for id, entries in step.told.items():
        present = library.chronicles.entries(id, entries)
        if any(_words_digest(present[entry]) != left for entry, (_, left) in entries.items()):
            return None
    return _as_told_before(step)


def _as_told_before(step: Step) -> Changes:
    return {id: {entry: old for entry, (old, _) in entries.items()} for id, entries in step.told.items()}


def continued(first: Step, second: Step) -> Step | None:
    """One step for two keystrokes, if they changed the same fields."""
    shapes = [{key: each["fields"] for key, each in step.changes.items()} for step in (first, second)]
    if shapes[0] != shapes[1] or second.told:
        return None
    changes = {key: {**each, "left": second.changes[key]["left"]} for key, each in first.changes.items()}
    return replace(first, changes=changes, whom=second.whom, kept=[*first.kept, *second.kept])


def _present(key: str, library: Library) -> Fields | None:
    return stored.fields_in(library.store.texts[key]) if library.get(key) else None


def reverted(step: Step, library: Library) -> dict[str, Item | None] | None:
    """The items as they were before the step. None if the same fields have been changed since."""

    def find_rules(game: str, mark: str) -> Any:
        kept = step.rule_sets.get(RULES + mark)
        known = library.rule_set(game, mark)
        return known or (records.read_rules(json.loads(kept)) if kept else library.find_rules(game, mark))

    items: dict[str, Item | None] = {}
    texts = dict(library.store.texts)
    # Campaigns first, as an NPC's old fields may refer to the rules that its campaign had then.
    for key in sorted(step.changes, key=lambda key: not key.startswith(CAMPAIGN)):
        item, now = library.get(key), _present(key, library)
        change = step.changes[key]
        names = change["fields"]
        rolls = _rolled_since(change, item, now) if library.shared else ()
        if not rolls and _digest(now, names) != change["left"]:
            return None
        present = _flat(now or {}, names) if names is not None else {}
        kept = {name: value for name, value in present.items() if name not in names}
        old = change["before"]
        before = None if old is None else stored.read_item(_nested(kept | old), texts, find_rules)
        if rolls and isinstance(before, Character):
            before = before.playing(log=trimmed(before.play.log + rolls))
        if before and key.startswith(CAMPAIGN):
            texts[key] = stored.text_of(_nested(kept | old))
        # The name's history is among the build's.
        unlearned = {"build" if name == "name" else section_of(name) for name in names or () if step.imported}
        items[key] = _with_its_history(before, item, unlearned) if before and item else before
    return items


def _rolled_since(change: Fields, item: Item | None, now: Fields | None) -> tuple[Event, ...]:
    """If rolls are all that has changed. A player's does not stand in the way of the GM's Undo."""
    if not (isinstance(item, Character) and now and "play" in (change["fields"] or ())):
        return ()
    log, play = item.play.log, now.get("play", {})
    for kept in range(len(log), -1, -1):
        then = now | {"play": play | {"log": play.get("log", [])[:kept]}}
        if _digest(then, change["fields"]) == change["left"]:
            return log[kept:]
        if not kept or log[kept - 1].about != ROLL:
            break
    return ()


def never_happened(step: Step, library: Library) -> bool:
    """A step outlives a reload. A change that was waiting for room does not."""

    def as_before(key: str) -> bool:
        now, change = _present(key, library), step.changes[key]
        before = change["before"] and _nested(change["before"])
        return _digest(now, change["fields"]) == _digest(before, change["fields"])

    never_told = all(library.chronicles.entries(id, old) == old for id, old in _as_told_before(step).items())
    return never_told and all(map(as_before, step.changes))


def _with_its_history(before: Item, now: Item, unlearned: Collection[str]) -> Item:
    """To other devices, taking an edit back is one more edit. Taking an import back unlearns its marks."""
    history = {
        part: merged(
            before.history.get(part, {}), {} if section_of(part) in unlearned else now.history.get(part, {})
        )
        for part in {**before.history, **now.history}
    }
    restored = replace(before, history={part: marks for part, marks in history.items() if marks})
    # The build may have changed under the play that comes back.
    return restored.fitted_to_sheet() if isinstance(restored, Character) else restored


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
    """Steps by rising number, mirrored one to a key so that a tap writes only its own."""

    def __init__(self, storage: Storage, name: str) -> None:
        self._storage, self._prefix = storage, f"{name}:"
        stored = {key.removeprefix(self._prefix): text for key, text in storage.everything().items()}
        self._texts = dict(sorted((int(key), text) for key, text in stored.items() if key.isdecimal()))
        self._read: dict[int, Step] = {}

    def steps(self, mentioning: Collection[str] = ()) -> Iterator[Step]:
        """From the newest, those that mention any of these keys or ids or, with none, all."""
        for number, text in reversed(list(self._texts.items())):
            if mentioning and not any(f'"{each}"' in text for each in mentioning):
                continue
            try:
                if number not in self._read:
                    self._read[number] = Step(**json.loads(text))
            except (ValueError, TypeError):
                self.drop(number)
                continue
            if self._read[number].version == VERSION:
                yield self._read[number]
            else:
                self.drop(number)

    def newest(self, mentioning: Collection[str] = ()) -> Step | None:
        return next(self.steps(mentioning), None)

    def push(self, step: Step) -> None:
        step = replace(step, number=max(self._texts, default=0) + 1)
        text = self._texts[step.number] = json_text.write(vars(step))
        self._read[step.number] = step
        while len(self._texts) > 1 and self._too_long():
            self.drop(min(self._texts))
        # Without room in storage the step still lasts until a reload.
        with suppress(CannotStore):
            self._storage.set(f"{self._prefix}{step.number}", text)

    def drop(self, number: int) -> None:
        del self._texts[number]
        self._read.pop(number, None)
        self._storage.remove(f"{self._prefix}{number}")

    def clear(self) -> None:
        for number in list(self._texts):
            self.drop(number)

    def _too_long(self) -> bool:
        return len(self._texts) > MOST_STEPS or sum(map(len, self._texts.values())) > MOST_TEXT
