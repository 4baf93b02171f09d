"""One tab's app: everything that a screen is drawn from, and the one way that it is saved."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal

from secondwind.app import undo
from secondwind.app.arrivals import Arrival
from secondwind.app.head import Head, read_head
from secondwind.app.ledger import Ledger
from secondwind.app.library import Library
from secondwind.app.place import Bookmark
from secondwind.app.ports import Device, Storage
from secondwind.files.keys import RULES
from secondwind.files.records import Item, fingerprint, key_of
from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character
from secondwind.rules.refusal import Refusal

_GONE = "That is no longer here. It may have been deleted in another tab."


@dataclass(frozen=True)
class Notice:
    text: str = ""
    tone: Literal["plain", "refused", "result"] = "plain"


class App:
    def __init__(
        self, shared: Storage, tab: Storage, device: Device, rng: Random, now: Callable[[], float]
    ) -> None:
        self.device, self.rng, self._now = device, rng, now
        self.ledger = Ledger(shared)
        self.library = Library(self.ledger)
        self.undos, self.redos = undo.Stack(tab, "undo"), undo.Stack(tab, "redo")
        self.bookmark = Bookmark(tab, shared)
        self.place = self.bookmark.read()
        self.notice = Notice()
        # An import that waits for the user's word, and the files that could not be read.
        self.arrivals: list[Arrival] = []
        self.unread: list[str] = []
        self.may_replace = False
        self._keystroke: undo.Keystroke | None = None
        self._head = read_head(self.ledger.head)
        self._head_text = self.ledger.head

    @property
    def now(self) -> int:
        return int(self._now())

    @property
    def head(self) -> Head:
        if self._head_text != self.ledger.head:
            self._head, self._head_text = read_head(self.ledger.head), self.ledger.head
        return self._head

    def note(self, head: Head) -> None:
        self._head = replace(head, revision=head.revision + 1)
        self.ledger.write_head(str(self._head))
        self._head_text = self.ledger.head

    def new_id(self) -> str:
        return f"{self.rng.getrandbits(48):012x}"

    def say(self, text: str) -> None:
        self.notice = Notice(text)

    def item(self, key: str) -> Item:
        if item := self.library.get(key):
            return item
        raise Refusal(_GONE)

    def character(self, key: str) -> Character:
        if isinstance(item := self.item(key), Character):
            return item
        raise Refusal(_GONE)

    def campaign(self, key: str) -> Campaign:
        if isinstance(item := self.item(key), Campaign):
            return item
        raise Refusal(_GONE)

    def save(
        self,
        label: str,
        items: Iterable[Item] = (),
        *,
        deleting: Iterable[str] = (),
        keystroke: undo.Keystroke | None = None,
        imported: bool = False,
    ) -> None:
        """One undoable step. `label` says what happened. An `imported` item's history is its own."""
        changes: dict[str, Item | None] = {key_of(item): item for item in items}
        step = self._store(label, changes | dict.fromkeys(deleting), imported=imported)
        self.say("" if keystroke else label)
        if not step.changes:
            return
        typing_on = keystroke and self._keystroke and keystroke.follows(self._keystroke)
        self._keystroke, last = keystroke, self.undos.newest()
        if typing_on and last and (joined := undo.continued(last, step)):
            self.undos.drop(last.number)
            self.undos.push(joined)
            self.note(replace(self.head, changes=max(1, self.head.changes)))
            return
        self.undos.push(step)
        self.redos.clear()
        self.note(replace(self.head, changes=self.head.changes + 1))
        self.device.ask_to_persist()

    def next_step(self, stack: undo.Stack) -> undo.Step | None:
        """The newest that concerns what is on screen, so that Undo never changes something out of sight."""
        item = self.library.get(self.place.key)
        if isinstance(item, Campaign):
            return stack.newest([self.place.key, item.id, *map(key_of, self.library.seated(item))])
        return stack.newest([self.place.key] if item else [])

    def take_back(self, source: undo.Stack, target: undo.Stack) -> str:
        """Move a step from one stack to the other, and return its label."""
        step, verb = self.next_step(source), "undo" if source is self.undos else "redo"
        if step is None:
            raise Refusal(f"There is nothing to {verb} here.")
        items = undo.reverted(step, self.library)
        if items is None and (later := source.newest(step.changes)) and later.number != step.number:
            raise Refusal(f"First {verb} this, on its own screen or the roster: {later.label}")
        source.drop(step.number)
        if items is None:
            raise Refusal(f"Another tab has changed the same thing since, so this stays: {step.label}")
        self._keystroke = None
        target.push(self._store(step.label, items, imported=step.imported))
        self.note(replace(self.head, changes=self.head.changes + 1))
        return step.label

    def _store(self, label: str, items: Mapping[str, Item | None], *, imported: bool) -> undo.Step:
        texts, revision = self.ledger.texts, self.head.revision + 1
        changed: dict[str, Item | None] = {}
        before: dict[str, str | None] = {}
        for key, item in items.items():
            old: Any = self.library.get(key)
            if item is old or item == old:
                continue
            if item and not item.copy:
                item = replace(item, copy=self.new_id())
            changed[key] = item.stamped(old, revision) if item and old and not imported else item
            before[key] = texts[key] if old else None
            if old:
                rules = RULES + fingerprint(old.rules)
                before[rules] = texts.get(rules)
        self.library.store(changed)
        return undo.step_between(label, before, self.ledger.texts, imported=imported)
