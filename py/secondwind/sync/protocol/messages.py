"""The messages: an invitation, a letter (phone to GM) and an update (GM to phone).

The last two are cumulative: the newest says everything, so a relay may drop, repeat or reorder them.
"""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, Any, Literal

from secondwind.core.event import Event
from secondwind.core.record import Id, Limit, Name, Pattern, Record, Text
from secondwind.core.refusal import Refusal
from secondwind.core.table_view import Companion, TableView
from secondwind.files.arguments import Values

Key = Annotated[str, Pattern(r"^([0-9a-f]{64})?$", "64 hexadecimal digits")]
Serial = Annotated[int, Limit(0, 10**15)]
# By writer, the number of its last move.
Numbers = Mapping[str, Serial]
Standing = Literal["asking", "seated", "removed", "left"]
# Why a request to join was rejected.
Rejection = Literal["closed", "replaced", "full"]
# Proves that a device was invited. A table first shared by release 2 has "" until it is replaced.
Secret = Annotated[str, Pattern(r"^([0-9a-f]{32})?$", "32 hexadecimal digits")]

LONGEST_NOTE = 500
NoteText = Annotated[str, Limit(0, LONGEST_NOTE)]

MOST_MOVES = 200
MOST_WRITERS = 64
MOST_RELAYS = 8


class Invitation(Record):
    """`campaign` is the players' document, and `key` the GM's public key."""

    campaign: Values
    key: Key
    relays: tuple[Name, ...] = ()
    secret: Secret = ""


class NumberedMove(Record):
    """A `move` as files write it, or else a request that the table take back the move with that id.

    A request has that move and its `UndoPatch` as its `move`, in case the table had it from a file.
    A phone that is restored from a backup becomes a new `writer`, so that it never uses a number twice.
    """

    writer: Id
    number: Serial
    move: Values = field(default_factory=dict)
    takes_back: Name = ""
    # The id of the move that this is a Redo of. It counts only if that one was taken back.
    repeats: Name = ""
    # The phone's label for it, which the player will recognise.
    title: Name = ""
    # The `token` of the last update that the phone had.
    on: Name = ""
    # When it was made, in milliseconds by the GM's clock. It is 0 if the phone was not live.
    live: Serial = 0
    # Only the table makes it. `go` is the one that was under way, as the last update named it.
    intent: bool = False
    go: Name = ""
    # In place of a move: the player's words for the GM.
    note: NoteText = ""

    @property
    def is_own(self) -> bool:
        """It touches only the phone's own character, so the phone has made it too."""
        return not (self.intent or self.note)

    @property
    def id(self) -> str:
        return f"{self.writer}.{self.number}"


class KnownHashes(Record):
    """Hashes of what a phone has, which an update need not repeat."""

    papers: Name = ""
    # The campaign's rules and its coat of arms.
    rules: Name = ""
    # For each list that grows with the campaign, the number of entries and their hash: "12:…".
    lists: Mapping[str, Name] = field(default_factory=dict)


class HostEpoch(Record):
    """When one of the GM's devices took the table over, and her signature on that. The latest one wins."""

    since: Serial = 0
    signature: Key = ""


class Message(Record, kw_only=True):
    # A hash of both public keys. Several keys can decrypt it, and this says which two it was meant for.
    between: Name = ""
    reign: HostEpoch = field(default_factory=HostEpoch)
    # How many times the phone has asked for another seat. An update answers one request.
    request: Serial = 0
    serial: Serial = 0
    # The highest serial that has come the other way, in case the other's clock has been put back.
    heard: Serial = 0
    # The sender has just connected, and would like an answer.
    greeting: bool = False
    character: Id = ""
    # The character's name, build, kit and review, unless the other side has the same.
    papers: Values = field(default_factory=dict)


class Letter(Message, kw_only=True):
    invitation: Secret = ""
    # The player has left the table. Such a letter holds nothing else.
    leaving: bool = False
    player: Name = ""
    moves: tuple[NumberedMove, ...] = ()
    acknowledged: Numbers = field(default_factory=dict)
    # Play and growth, from a phone that is not yet in step with the table.
    brought: Values = field(default_factory=dict)
    holdings: KnownHashes = field(default_factory=KnownHashes)
    # The ids of the declined moves that the phone knows of.
    told: tuple[Name, ...] = ()
    # It changes when play on the phone has been changed by something other than a move, to ask for an update.
    astray: Name = ""

    def __post_init__(self) -> None:
        if len(self.moves) > MOST_MOVES or len(self.acknowledged) > MOST_WRITERS:
            raise Refusal("It holds more moves than any phone sends.")

    @property
    def made(self) -> Numbers:
        return highest(self.acknowledged, *({each.writer: each.number} for each in self.moves))


class Declined(Record):
    """A move that did not count, and why."""

    id: Name
    text: Text

    @classmethod
    def of(cls, id: str, title: str, reason: str) -> "Declined":
        return cls(id, f"“{title}” did not count. {reason}")


class Note(Record):
    """Between the GM and one device. `time` is in milliseconds by her clock."""

    time: Serial
    text: NoteText
    from_gm: bool = False


class Tail(Record):
    """The end of a list: the `entries` that follow the part which the phone has, whose hash is `after`."""

    after: Name = ""
    entries: tuple[Any, ...] = ()


class Update(Message, kw_only=True):
    standing: Standing = "asking"
    # Such an update holds nothing else but the letter's serial, as `heard`.
    turned_away: Rejection | None = None
    # The GM's clock, in milliseconds.
    time: Serial = 0
    applied: Numbers = field(default_factory=dict)
    # It changes whenever the GM changes the character, and never by this phone's own moves.
    token: Name = ""
    # The titles of the moves that wait for the GM's approval.
    held: tuple[Name, ...] = ()
    held_ids: tuple[Name, ...] = ()
    declined: tuple[Declined, ...] = ()
    taken_back: tuple[Name, ...] = ()
    papers_hash: Name = ""
    play: Values = field(default_factory=dict)
    # The lists that grow with the campaign, which `play` leaves out.
    lists: Mapping[str, Tail] = field(default_factory=dict)
    # The players' document, unless the phone has these rules.
    campaign: Values = field(default_factory=dict)
    party: tuple[Companion, ...] = ()
    round: Text = ""
    has_the_go: bool = False
    table: TableView = field(default_factory=TableView)
    # Those that wait for this player's answer.
    requests: tuple[Event, ...] = ()
    notes: tuple[Note, ...] = ()
    relays: tuple[Name, ...] = ()


def highest(*several: Numbers) -> Numbers:
    found: dict[str, int] = {}
    for writer, number in (pair for each in several for pair in each.items()):
        found[writer] = max(number, found.get(writer, 0))
    return found


def lacks(applied: Numbers, acknowledged: Numbers) -> bool:
    """Whether a table is without moves that the phone no longer keeps, as after an old backup is restored."""
    return any(number > applied.get(writer, 0) for writer, number in acknowledged.items())
