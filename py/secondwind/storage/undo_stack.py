"""The stored stacks of steps for Undo and Redo."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from secondwind.files import json_text
from secondwind.files.keys import step_number
from secondwind.storage.backend import CannotStore, Storage
from secondwind.storage.deleted import SECONDS_KEPT
from secondwind.storage.store import Store
from secondwind.storage.undo_step import Step, read_step

MOST_STEPS = 100
MOST_TEXT = 1_000_000


class Stack:
    """Steps by rising number, each under its own key, so that a tap writes only one.

    They are stored beside the records, as a phone closes tabs unasked. A tab offers those that it made, and
    those that were there when it opened. A step that has no room moves to the tab's own storage.
    """

    def __init__(self, store: Store, tab: Storage, prefix: str) -> None:
        self._store, self._tab, self._prefix = store, tab, prefix
        self._read: dict[int, Step] = {}
        self._numbers = sorted(self._stored())
        with suppress(ValueError, TypeError):
            self._numbers = [int(each) for each in json.loads(tab.get(prefix) or "")]
        in_tab = tab.everything()
        self._in_tab = {each: in_tab[self._key(each)] for each in self._numbers if self._key(each) in in_tab}
        self._save_numbers()

    def steps(self, mentioning: Collection[str] = ()) -> Iterator[Step]:
        """From the newest, those that mention any of these keys or ids or, with none, all."""
        for number, text in self._newest_first():
            wanted = not mentioning or any(f'"{each}"' in text for each in mentioning)
            if wanted and (step := self._step(number, text)):
                yield step

    def newest(self, mentioning: Collection[str] = ()) -> Step | None:
        return next(self.steps(mentioning), None)

    def of_every_tab(self) -> Iterator[Step]:
        """From the newest."""
        texts = sorted((self._stored() | dict(self._newest_first())).items(), reverse=True)
        return filter(None, (self._step(number, text) for number, text in texts))

    def push(self, step: Step) -> None:
        self._rescue_evicted()
        texts = self._stored() | self._in_tab
        self._numbers = [each for each in self._numbers if each in texts]
        # Numbered by the revision, so that no two steps share a number, even in different tabs.
        number = max(self._store.info.revision, max(texts, default=0) + 1)
        for each in self._read.keys() - self._numbers:
            del self._read[each]
        self._read[number] = step = replace(step, number=number)
        text = json_text.escape_unicode(json_text.write(vars(step)))
        self._trim(texts, len(text), step.when)
        try:
            self._store.keep_step(self._key(number), text)
        except CannotStore:
            self._keep_in_tab(number, text)
        self._rescue_evicted()
        self._numbers.append(number)
        self._save_numbers()

    def drop(self, number: int) -> None:
        self._store.drop_step(self._key(number))
        if self._in_tab.pop(number, None):
            self._tab.remove(self._key(number))

    def clear(self) -> None:
        for number, _ in self._newest_first():
            self.drop(number)

    def _key(self, number: int) -> str:
        return f"{self._prefix}{number}"

    def _stored(self) -> dict[int, str]:
        steps = self._store.steps
        return {step_number(key): text for key, text in steps.items() if key.startswith(self._prefix)}

    def _newest_first(self) -> Iterator[tuple[int, str]]:
        """This tab's steps, each as its number and its text."""
        self._rescue_evicted()
        for number in self._numbers[::-1]:
            if text := self._in_tab.get(number) or self._store.steps.get(self._key(number)):
                yield number, text

    def _rescue_evicted(self) -> None:
        evicted = self._store.evicted_steps
        for key in [key for key in evicted if key.startswith(self._prefix)]:
            text = evicted.pop(key)
            if step_number(key) in self._numbers:
                self._keep_in_tab(step_number(key), text)

    def _step(self, number: int, text: str) -> Step | None:
        if number not in self._read:
            if (step := read_step(text)) is None or step.number != number:
                self.drop(number)
                return None
            self._read[number] = step
        return self._read[number]

    def _trim(self, texts: dict[int, str], wanted: int, now: int) -> None:
        """Makes room for a step of that length. Steps expire too, as one may hold what was deleted."""
        for number in self._numbers[: 1 - MOST_STEPS]:
            self.drop(number)
            texts.pop(number, None)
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

    def _save_numbers(self) -> None:
        with suppress(CannotStore):
            self._tab.set(self._prefix, json.dumps(self._numbers))
