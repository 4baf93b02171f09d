"""One tab's app: everything that a screen is drawn from, and the one way that it is saved."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from secondwind.app import blockers, namesakes
from secondwind.app.exchange.pending import PendingImport
from secondwind.app.navigation import Bookmark
from secondwind.app.ports import Device
from secondwind.app.seating import arrive, carried_along
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing
from secondwind.files.keys import CHARACTER, CHRONICLE, REDO, SHARED, UNDO
from secondwind.files.records import Item, key_of
from secondwind.storage import undo
from secondwind.storage.backend import Storage
from secondwind.storage.bookkeeping import Bookkeeping
from secondwind.storage.chronicles import Changes
from secondwind.storage.erasure import Erasure
from secondwind.storage.journal import Writes
from secondwind.storage.library import Library
from secondwind.storage.saving import Saving
from secondwind.storage.store import AheadOfSteps, Store
from secondwind.storage.undo import Stack

if TYPE_CHECKING:
    from secondwind.sync.live import Live
    from secondwind.sync.player import Player
    from secondwind.sync.tables import SharedTables

_PLAY_TABS = ("", "play", "growth", "table", "long-term", "best", "chronicle")
_OWNED = {CHRONICLE: "the chronicle", SHARED: "the shared table's keys"}
_GONE = "That is no longer here. It may have been deleted in another tab."


@dataclass(frozen=True)
class Notice:
    text: str = ""
    tone: Literal["plain", "refused"] = "plain"
    # The opening of the text, if that gives a roll's result.
    headline: str = ""
    # That roll failed.
    failed: bool = False


class App:
    def __init__(
        self, shared: Storage, tab: Storage, device: Device, rng: Random, now: Callable[[], float]
    ) -> None:
        self.device, self.rng, self._now = device, rng, now
        self.store = Store(shared)
        self.storage: Storage = AheadOfSteps(shared, self.store)
        self.library = Library(self.store)
        self.library.upgrade()
        self.undos, self.redos = Stack(self.store, tab, UNDO), Stack(self.store, tab, REDO)
        self.bookmark = Bookmark(tab, self.storage)
        self.navigation = self.bookmark.read()
        self.notice = Notice()
        # An import that waits for the user's word.
        self.pending_import = PendingImport()
        # The count of changes that a backup holds, until its download is known to have arrived.
        self.backup_under_way: int | None = None
        self._keystroke: undo.Keystroke | None = None
        self._erasure = Erasure()
        # The number of a step that another's change stood in the way of. It is given up at the second try.
        self._blocked = 0
        # For this action, the user has agreed to a deletion that there is no room to keep.
        self.for_good = False
        # For this action, each text that the user has changed: as it was shown, and as it is typed.
        self.retyped: Sequence[tuple[str, str]] = ()
        # News from a shared table that came while a dialog was open.
        self.unsaid = ""

    @property
    def now(self) -> int:
        return int(self._now())

    @property
    def milliseconds(self) -> int:
        return int(1000 * self._now())

    @cached_property
    def shared_tables(self) -> "SharedTables":
        """Ask `library.shared` first, so that someone who plays alone loads none of it."""
        from secondwind.sync.tables import SharedTables

        return SharedTables(self)

    @cached_property
    def live(self) -> "Live":
        from secondwind.sync.live import Live

        return Live(self)

    @property
    def at_a_shared_table(self) -> bool:
        """Or about to be."""
        screen, _, tab, _ = self.navigation.route
        return bool(self.library.shared) or screen in ("join", "post") or tab == "players"

    def player_of(self, key: str) -> "Player | None":
        """If that record is a character that is played from here at someone else's table."""
        is_shared = self.library.shared and key.startswith(CHARACTER)
        return self.shared_tables.player_of(key.removeprefix(CHARACTER)) if is_shared else None

    @property
    def bookkeeping(self) -> Bookkeeping:
        return self.store.bookkeeping

    def new_id(self) -> str:
        return f"{self.rng.getrandbits(48):012x}"

    def say(self, text: str) -> None:
        self.notice = Notice(text)

    def item(self, key: str) -> Item:
        if item := self.library.get(key):
            return item
        raise Refusal(_GONE)

    def text(self, key: str) -> str:
        """A record as it is stored, readable or not."""
        if key in self.store.texts:
            return self.store.texts[key]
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
        overwriting: bool = False,
        also: Writes | None = None,
        told: Changes | None = None,
        sent: Sequence[Any] = (),
        passed_over: Iterable[Item] = (),
    ) -> None:
        """One undoable step. `label` says what happened, `told` is for the chronicles, `also` for storage.

        An `imported` item's history is its own. Whatever an import or `overwriting` changes is kept, as if
        it had been deleted. So are the parts in which a version that was `passed_over` differs.
        """
        changes: dict[str, Item | None] = {key_of(item): item for item in items} | dict.fromkeys(deleting)
        kept_back = ""
        if self.library.shared and not sent:
            changes, kept_back = self.shared_tables.guarded(changes)
        typing_on = bool(keystroke and self._keystroke and keystroke.follows(self._keystroke))
        since = self._erasure.follow(keystroke, changes, self.store.texts, typing_on=typing_on)
        saving = Saving(
            self.library,
            self.now,
            self.new_id,
            imported,
            overwriting or imported,
            since,
            self.for_good,
            retyped=self.retyped,
        )
        step = saving.store(
            label, changes, also or {}, told or {}, counts=not typing_on, passed_over=passed_over
        )
        self.say(saving.caveat.removeprefix(". ") if keystroke else label + kept_back + saving.caveat)
        if not (step.changes or step.told):
            return
        step = replace(step, made_on=self._screen, sent=sent)
        self._keystroke, last = keystroke, self.undos.newest()
        if typing_on and last and (joined := undo.continued(last, step, self.library)):
            self.undos.drop(last.number)
            self.undos.push(joined)
            return
        self.undos.push(step)
        self.redos.clear()
        self.device.ask_to_persist()

    def take_in(
        self,
        label: str,
        items: Iterable[Item],
        *,
        also: Writes | None = None,
        told: Changes | None = None,
        overwriting: bool = False,
    ) -> None:
        """What a shared table has settled, which is no step to undo. The items' histories are their own."""
        changes = {key_of(item): item for item in items}
        saving = Saving(self.library, self.now, self.new_id, imported=True, overwriting=overwriting)
        counts = any(item != self.library.get(key) for key, item in changes.items())
        saving.store(label or "From the shared table", changes, also or {}, told or {}, counts=counts)
        if label:
            self.say(label + saving.caveat)

    def next_step(self, stack: Stack) -> undo.Step | None:
        """The newest that belongs to this screen, so that Undo never changes something out of sight.

        The roster offers them all. Nothing else offers to delete the record that it shows.
        """
        key, here = self.navigation.key, self._screen

        def steps(mentioning: Sequence[str] = ()) -> Iterator[undo.Step]:
            found = stack.steps(mentioning)
            # A phone offers nothing that its table would decline.
            return (
                filter(self.shared_tables.may_undo, found)
                if self.library.shared and stack is self.undos
                else found
            )

        if self.navigation.route.screen == "":
            return next(steps(), None)
        item = self.library.get(key)
        if item is None:
            return next((step for step in steps([here]) if step.made_on == here and not key), None)
        mentioned = [key, item.id, *self.library.seats(item)] if isinstance(item, Campaign) else [key]
        at_play = self.navigation.route.tab in _PLAY_TABS

        def belongs(step: undo.Step) -> bool:
            anywhere = step.imported or not step.made_on
            return key not in step.removes and (
                step.made_on == here or anywhere or (at_play and step.only_play)
            )

        return next(filter(belongs, steps(mentioned)), None)

    def take_back(self, source: Stack, target: Stack) -> str:
        """Move a step from one stack to the other, and say what came of it."""
        step, verb = self.next_step(source), "undo" if source is self.undos else "redo"
        if step is None:
            raise Refusal(f"There is nothing to {verb} here.")
        items, told = undo.reverted(step, self.library), undo.untold(step, self.library)
        if items is None or told is None:
            raise Refusal(self._why_not(step, source, verb))
        arriving = [*arrive(self, undo.latecomers(step, items, self.library)), *carried_along(self, items)]
        items |= {key_of(each): each for each in arriving}
        also: dict[str, str | None] = dict.fromkeys(step.kept)
        if self.library.shared:
            items, _ = self.shared_tables.guarded(items)
            if step.sent:
                also |= self.shared_tables.rewound(step.sent, undoing=source is self.undos)
        gone = [key for key in step.owned if key not in self.store.texts]
        # A character is unmade only while it is as it came, so none of the user's work goes with it.
        harmless = (
            source is self.undos
            and not step.restored
            and all(key.startswith(CHARACTER) for key in step.removes)
        )
        saving = Saving(
            self.library,
            self.now,
            self.new_id,
            step.imported,
            step.restored,
            for_good=self.for_good or harmless,
            taking_back=True,
        )
        # A step that also removes or renames others puts the table back as a whole.
        only_returns = step.brings_back == list(step.changes) or (step.tables and len(step.changes) == 1)
        renamed, new_names = namesakes.renamed(self.library, items.values() if only_returns else ())
        back = saving.store(f"{verb.title()}: {step.label}", items | renamed, also, told)
        source.drop(step.number)
        target.push(
            replace(back, label=step.label, made_on=step.made_on, sent=step.sent, restored=step.restored)
        )
        self._keystroke = None
        if lost := [noun for kind, noun in _OWNED.items() if any(key.startswith(kind) for key in gone)]:
            return f"Brought back {step.whom}. Gone for good, to make room: {listing(lost)}{saving.caveat}"
        return f"{verb.title()}ne: {step.label}{new_names}{saving.caveat}"

    def _why_not(self, step: undo.Step, source: Stack, verb: str) -> str:
        """A step that cannot be taken back is given up, so that the ones before it can be reached."""
        if undo.never_happened(step, self.library):
            source.drop(step.number)
            return (
                f"That was never saved, or is taken back already, so there is nothing to {verb}: {step.label}"
            )
        changed = undo.changed_since(step, self.library)
        if changed and (later := source.newest(changed)) and later.number != step.number:
            return f"First {verb} this, on its own screen or the roster: {later.label}"
        since = blockers.in_the_way(self, step, changed)
        if self._blocked != step.number:
            self._blocked = step.number
            return f"{since}. To {verb} this, first have that taken back: {step.label}"
        source.drop(step.number)
        return f"{since}, so this stays: {step.label}"

    @property
    def _screen(self) -> str:
        """The same for every step of the builder, and whether or not the address names a first tab."""
        screen, id, tab, _ = self.navigation.route
        return "/".join((screen, id, "" if tab in _PLAY_TABS else tab))
