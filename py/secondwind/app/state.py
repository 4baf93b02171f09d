"""One tab's state: everything that a screen is drawn from, and that an action works on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Literal

from secondwind.app.exchange.pending import PendingImport
from secondwind.app.navigation import Bookmark
from secondwind.app.ports import Device, JoinedPlayer, Sync
from secondwind.core.announcement import RollNews
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.files.keys import CHARACTER, REDO, UNDO
from secondwind.files.records import Item
from secondwind.storage.backend import Storage
from secondwind.storage.keystrokes import ErasureWatcher, Keystroke
from secondwind.storage.library import Library
from secondwind.storage.store import EvictingStorage, Store
from secondwind.storage.undo_stack import Stack

_GONE = "That is no longer here. It may have been deleted in another tab."


@dataclass(frozen=True)
class Notice:
    text: str = ""
    tone: Literal["plain", "refused"] = "plain"
    # If the text tells of one roll, the screen shows this in its place.
    news: RollNews | None = None


class App:
    """Made by `startup.new_app`."""

    def __init__(
        self,
        shared: Storage,
        tab: Storage,
        device: Device,
        rng: Random,
        now: Callable[[], float],
        start_sync: "Callable[[App], Sync]",
    ) -> None:
        self.device, self.rng, self._now = device, rng, now
        self._start_sync = start_sync
        self.store = Store(shared)
        self.storage: Storage = EvictingStorage(shared, self.store)
        self.library = Library(self.store)
        self.library.upgrade()
        self.undos, self.redos = Stack(self.store, tab, UNDO), Stack(self.store, tab, REDO)
        self.bookmark = Bookmark(tab, self.storage)
        self.navigation = self.bookmark.read()
        self.notice = Notice()
        self.pending_import = PendingImport()
        # The count of changes that a backup holds, until its download is known to have arrived.
        self.backup_under_way: int | None = None
        self.last_keystroke: Keystroke | None = None
        self.erasure = ErasureWatcher()
        # The number of the last step that Undo or Redo refused because of someone else's change.
        self.blocked_step = 0
        # For this action, the user has agreed to a deletion that there is no room to keep.
        self.for_good = False
        # For this action, each text that the user has changed: as it was shown, and as it is typed.
        self.retyped: Sequence[tuple[str, str]] = ()
        # News from a shared table that came while a dialog was open.
        self.pending_notice = ""

    @property
    def now(self) -> int:
        return int(self._now())

    @property
    def milliseconds(self) -> int:
        return int(1000 * self._now())

    @cached_property
    def sync(self) -> Sync:
        """Check `library.shared` first, so that someone who plays alone loads none of it."""
        return self._start_sync(self)

    def load_sync(self) -> Sync:
        """For the actions and views that register themselves as it loads."""
        return self.sync

    @property
    def at_a_shared_table(self) -> bool:
        """Or about to be."""
        screen, _, tab, _ = self.navigation.route
        return bool(self.library.shared) or screen in ("join", "post") or tab == "players"

    def player_of(self, key: str) -> JoinedPlayer | None:
        """If that record is a character that is played from here at someone else's table."""
        is_shared = self.library.shared and key.startswith(CHARACTER)
        return self.sync.player_of(key.removeprefix(CHARACTER)) if is_shared else None

    def on_phones(self, campaign: Campaign | None) -> frozenset[str]:
        return (
            self.sync.on_phones(campaign.id)
            if campaign and campaign.id in self.library.shared
            else frozenset()
        )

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
