"""What each device stores about a shared table. Only storage and backups hold these, as they hold keys."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, TypeVar

from secondwind.core.record import Id, Name, Record, Text
from secondwind.core.table_view import Companion, TableView
from secondwind.files import codec, json_text
from secondwind.files.arguments import Values
from secondwind.files.header import open_document, with_header
from secondwind.sync.protocol import relays
from secondwind.sync.protocol.messages import (
    MOST_MOVES,
    Declined,
    HostEpoch,
    Key,
    KnownHashes,
    Note,
    NumberedMove,
    Numbers,
    Secret,
    Serial,
    Standing,
)

# The most characters of storage that a device may take up by asking to join.
MOST_ASKED = 8_000
NOTES_KEPT = 6
# Release 2 let a stranger push a table's serials up to their limit, after which no update could follow.
_USED_UP = 10**15 - 10**9


class UndoPatch(Record):
    """Enough of one move to take it back."""

    id: Name
    # By "play.field" or "growth.field", what it held. None is its default.
    before: Values = field(default_factory=dict)
    # For a list, how many of its first entries did not change. `before` has only the rest.
    kept: Mapping[str, int] = field(default_factory=dict)
    lines: int = 0
    # A hash of the character's play after the move.
    left: Name = ""
    # Its entry in the chronicle.
    entry: Id = ""


class Host(Record, kw_only=True):
    """The GM's keys, and the relays that she has turned on."""

    secret: Key
    key: Key
    relays: tuple[Name, ...] = ()
    reign: HostEpoch = field(default_factory=HostEpoch)
    # This came from a backup, or another device took over. It is silent until the GM says so.
    dormant: bool = False
    invitation: Secret = ""
    # No device that is not known here may ask to join.
    closed: bool = False
    # Where `secondwind table` served the phones when one was last connected.
    site: Name = ""
    # When a phone attacks an NPC, she is asked for the defence, so that she can use real dice.
    rolls_for_npcs: bool = False


class Member(Record, kw_only=True):
    """One device, as the GM's table knows it."""

    key: Key
    player: Name = ""
    standing: Standing = "asking"
    # It has had a seat, and asks again because the table is behind it.
    returning: bool = False
    request: Serial = 0
    # When it first asked, in milliseconds.
    since: Serial = 0
    character: Id = ""
    # While it asks: the character as the phone has it, the moves that are in that already, and those of them
    # that the phone no longer keeps.
    brought: Values = field(default_factory=dict)
    made: Numbers = field(default_factory=dict)
    forgotten: Numbers = field(default_factory=dict)
    applied: Numbers = field(default_factory=dict)
    # Moves that wait for the GM's approval.
    held: tuple[NumberedMove, ...] = ()
    declined: tuple[Declined, ...] = ()
    trail: tuple[UndoPatch, ...] = ()
    # The ids of the moves that a Redo may repeat.
    taken_back: tuple[Name, ...] = ()
    # `left` hashes the play after this device's last move. While that still matches, `token` is unchanged.
    token: Name = ""
    left: Name = ""
    holdings: KnownHashes = field(default_factory=KnownHashes)
    # The serials of its last letter, and of the last update that it had by then.
    heard: Serial = 0
    seen: Serial = 0
    # The latest notes both ways, and the time of the last that the GM has read. The chronicle has them all.
    notes: tuple[Note, ...] = ()
    notes_read: Serial = 0
    # When its latest intents and notes came, in milliseconds.
    sent_at: tuple[Serial, ...] = ()

    @property
    def unread_notes(self) -> list[Note]:
        return [each for each in self.notes if not each.from_gm and each.time > self.notes_read]

    def told_of(self, declined: Declined) -> "Member":
        return replace(self, declined=(*self.declined, declined)[-2 * MOST_MOVES :])

    def with_note(self, text: str, now: int, *, from_gm: bool) -> "Member":
        time = max([now, *(each.time + 1 for each in self.notes)])
        notes = (*self.notes, Note(time, text, from_gm))[-NOTES_KEPT:]
        return replace(self, notes=notes)

    def unseated(self) -> "Member":
        if self.standing != "seated":
            return self
        return replace(self, standing="asking", returning=True, brought={}, trail=())

    def removed(self) -> "Member":
        kept = Member(key=self.key, player=self.player, standing="removed", heard=self.heard)
        return replace(kept, character=self.character, held=self.held) if self.held else kept


class Membership(Record, kw_only=True):
    """A phone's place at the table whose GM has the public key `gm`."""

    secret: Key
    key: Key
    gm: Key
    invitation: Secret = ""
    player: Name = ""
    standing: Standing = "asking"
    character: Id = ""
    request: Serial = 0
    # The character's play is the GM's copy with `moves` applied to it.
    in_step: bool = False
    # The GM's relays, and those that the player has agreed to.
    offered: tuple[Name, ...] = ()
    agreed: tuple[Name, ...] = ()
    writer: Id
    moves: tuple[NumberedMove, ...] = ()
    acknowledged: Numbers = field(default_factory=dict)
    trail: tuple[UndoPatch, ...] = ()
    taken_back: tuple[Name, ...] = ()
    # A hash of the character's play as the last move or update left it.
    expected: Name = ""
    # The titles of those of `moves` that do not fit what the table has sent since, and so do not show.
    unshown: tuple[Name, ...] = ()
    # Declined moves that the player has yet to read about.
    unread: tuple[Text, ...] = ()
    # A character that the GM hands over, and that is not taken because it has played elsewhere since.
    not_taken: Name = ""
    # The time of the last note that the player has read, and the id of the last recap.
    notes_read: Serial = 0
    recap_read: Id = ""
    # The rest are as the last update had them. The GM's clock was `clock_gap` milliseconds ahead.
    clock_gap: int = 0
    reign: HostEpoch = field(default_factory=HostEpoch)
    heard: Serial = 0
    seen: Serial = 0
    token: Name = ""
    papers_hash: Name = ""
    held: tuple[Name, ...] = ()
    held_ids: tuple[Name, ...] = ()
    told: tuple[Name, ...] = ()
    party: tuple[Companion, ...] = ()
    round: Text = ""
    has_the_go: bool = False
    table: TableView = field(default_factory=TableView)
    notes: tuple[Note, ...] = ()

    @property
    def on_the_way(self) -> list[NumberedMove]:
        """The intents and notes that the table has yet to acknowledge."""
        return [each for each in self.moves if not each.is_own]

    def without_the_table(self) -> "Membership":
        return replace(self, in_step=False, party=(), round="", has_the_go=False, table=TableView())

    @property
    def ended(self) -> bool:
        return self.standing in ("removed", "left")

    @property
    def relays(self) -> tuple[str, ...]:
        return tuple(each for each in self.offered if each in self.agreed and not self.ended)


SyncRecord = Host | Member | Membership
T = TypeVar("T", Host, Member, Membership)
_KINDS: dict[str, Any] = {"host": Host, "member": Member, "membership": Membership}


def text_of(record: SyncRecord) -> str:
    return json_text.write(with_header(type(record).__name__.lower(), codec.write(record, lean=True)))


def is_small(member: Member) -> bool:
    """Whether its request may be stored. What the table recorded while it had a seat does not count."""
    return (
        len(text_of(replace(member, applied={}, held=(), declined=(), taken_back=(), notes=()))) <= MOST_ASKED
    )


def record_in(text: str) -> SyncRecord:
    kind, fields = open_document(json_text.parse(text), *_KINDS)
    record: SyncRecord = codec.read(fields, _KINDS[kind])
    if isinstance(record, Host):
        return replace(record, relays=relays.still_used(record.relays))
    if isinstance(record, Member):
        return replace(record, seen=0) if record.seen > _USED_UP else record
    record = replace(record, heard=0) if record.heard > _USED_UP else record
    return replace(record, offered=relays.still_used(record.offered), agreed=relays.still_used(record.agreed))
