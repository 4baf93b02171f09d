"""What the app needs from the layers above it: the device from `browser`, and shared tables from `sync`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.move import Move, Result
from secondwind.core.refusal import Refusal
from secondwind.core.table_view import Companion, FeedLine
from secondwind.files.records import Item
from secondwind.storage.undo_step import Step

# "safari" is Safari on a Mac, and "desktop" any other browser on a computer.
Platform = Literal["ios", "android", "safari", "desktop"]
# Why there is no connection. "insecure" is ws:// from a page that came by HTTPS, which browsers forbid.
Failure = Literal["unreachable", "password", "refused", "subscription", "insecure"]


class NotLoadedYet(Exception):
    """An action needs the `Wire`, and has changed nothing. The page loads that, and runs the action again."""


class UnsoundKey(Refusal):
    def __init__(self) -> None:
        super().__init__("Its key is not one that Second Wind makes. Ask for it again.")


class Connection(Protocol):
    """A connection to a relay, which keeps trying by itself."""

    def publish(self, topic: str, data: bytes, *, retain: bool) -> None:
        """The relay keeps the last retained one on each topic, until an empty one clears it."""

    def close(self) -> None:
        """What has been published goes first."""


class Listener(Protocol):
    def connected(self) -> None:
        """Each time, once the subscriptions stand."""

    def lost(self, failure: Failure) -> None: ...

    def received(self, topic: str, data: bytes, retained: bool) -> None: ...


class Wire(Protocol):
    """Encryption (NaCl's box) and connections to relays (MQTT)."""

    @property
    def table_site(self) -> str:
        """Where the room's phones find this page, if `secondwind table` serves it. It can change."""

    def public_key(self, secret: bytes) -> bytes: ...

    def shared_key(self, secret: bytes, other: bytes) -> bytes | None:
        """None if no key pair has `other`: it is of low order, or another spelling of a real key."""

    def seal(self, plain: bytes, secret: bytes, other: bytes) -> bytes:
        """With a new nonce in front. It raises `UnsoundKey` if there is no shared key."""

    def open(self, box: bytes, secret: bytes, other: bytes) -> bytes | None: ...

    def connect(self, address: str, topics: Sequence[str], will: str, listener: Listener) -> Connection:
        """The relay publishes on `will` when the connection ends, however that is."""


class Device(Protocol):
    version: str
    # Where links should point. Empty for a saved page that came from no site.
    site_url: str
    is_saved_page: bool
    # The backup inside a saved page, if it has one.
    embedded: str
    platform: Platform
    # Opened from the home screen or the dock, with no browser round it.
    installed: bool
    can_share: bool
    # The window has room for things side by side. A narrow one is spared the work of drawing them.
    wide: bool
    update_ready: bool
    # The browser has promised not to evict the storage.
    persistent: bool
    # None until a shared table needs it.
    wire: Wire | None

    def download(self, name: str, text: str, then: str = "") -> None:
        """This only asks. `then` is an action to run if the device learns that the file was kept.

        Only an installed iOS app can learn that, as it hands files to the share sheet.
        """

    def copy(self, text: str) -> None: ...

    def share(self, name: str, text: str) -> None: ...

    def save_page(self, data: str) -> None: ...

    def print(self) -> None: ...

    def ask_to_persist(self) -> None: ...

    def apply_update(self) -> None: ...

    def repair(self) -> None: ...

    def report(self, error: Exception) -> None: ...


class Attention(NamedTuple):
    """What a GM's table wants of this device."""

    # Why its player is needed, or "".
    needed_for: str = ""
    # It is in a fight, so its screen should stay on.
    fighting: bool = False


class JoinedPlayer(Protocol):
    """This device's seat at a GM's table. Moves, Undo and Redo go through it, so that they are sent."""

    @property
    def campaign(self) -> Campaign: ...

    @property
    def is_live(self) -> bool: ...

    @property
    def companions(self) -> Sequence[Companion]: ...

    def play(self, move: Move) -> Result: ...

    @property
    def feed(self) -> Sequence[FeedLine]: ...

    def intend(self, move: Move) -> None:
        """Sends it to the GM's table, to be made there."""

    def may_undo(self, step: Step) -> bool: ...

    def undo(self, step: Step) -> str: ...

    def redo(self, step: Step) -> str: ...


class Sync(Protocol):
    """The tables that this browser hosts or has joined. A `dict[str, str]` result is writes to storage."""

    def is_shared(self, campaign_id: str) -> bool: ...

    def is_live(self, campaign_id: str) -> bool: ...

    def on_phones(self, campaign_id: str) -> frozenset[str]:
        """The ids of the characters whose players are connected to this table now."""

    def attention(self) -> Attention: ...

    def player_of(self, character_id: str) -> JoinedPlayer | None: ...

    def allowed_changes(self, changes: Mapping[str, Item | None]) -> tuple[dict[str, Item | None], str]:
        """What may be saved of a change that is no move, and a sentence about the rest."""

    def follow_rules(self) -> None:
        """Puts the phones' characters under their campaign's present rules."""

    def may_undo(self, step: Step) -> bool:
        """False if it is for a GM's table to take back, and that table would decline."""

    def undo_writes(self, sent: Sequence[Any], *, undoing: bool) -> dict[str, str]: ...

    def other_editor(self, character: Character) -> tuple[str, str]:
        """Who changes it from another device, and their last move. Either may be blank."""

    def bring(self, campaign: Campaign, character: Character) -> dict[str, str]:
        """Offers a new character to a table that this device has joined with none."""

    def receive(self, address: str) -> None:
        """An invitation, a letter or an update that came as a link or a code."""

    def receive_files(self, files: Sequence[tuple[str, str]]) -> list[str]:
        """Each is a name and an address. It returns why any was not taken."""

    def restore_records(
        self, held: Mapping[str, str], campaigns: Iterable[str], *, replacing: bool
    ) -> dict[str, str]:
        """`held` are the records of shared tables in a backup."""
