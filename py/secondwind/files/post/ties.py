"""What each device stores about a shared table. Only storage and backups hold these, as they hold keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from secondwind.files import codec, json_text
from secondwind.files.arguments import Values
from secondwind.files.envelope import opened, sealed
from secondwind.files.post.messages import (
    Companion,
    Declined,
    Holdings,
    Key,
    NumberedMove,
    Numbers,
    Reign,
    Serial,
    Standing,
)
from secondwind.rules.record import Id, Name, Record, Text


@dataclass(frozen=True)
class Footprint(Record):
    """Enough of one move to take it back."""

    id: Name
    # By "play.field" or "growth.field", what it held. None is its default.
    before: Values = field(default_factory=dict)
    # Of a list, so many entries stayed as they were, and `before` has only the rest.
    kept: Mapping[str, int] = field(default_factory=dict)
    lines: int = 0
    # A hash of what it left.
    left: Name = ""
    # Its entry in the chronicle.
    entry: Id = ""


@dataclass(frozen=True, kw_only=True)
class Host(Record):
    """The GM's keys, and the relays that she has turned on."""

    secret: Key
    key: Key
    relays: tuple[Name, ...] = ()
    reign: Reign = field(default_factory=Reign)
    # This is a copy, or another has taken over. It sends and reads nothing until the GM says so.
    dormant: bool = False


@dataclass(frozen=True, kw_only=True)
class Member(Record):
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
    # Moves that wait for the GM's tick.
    held: tuple[NumberedMove, ...] = ()
    declined: tuple[Declined, ...] = ()
    trail: tuple[Footprint, ...] = ()
    # The ids of the moves that a Redo may repeat.
    taken_back: tuple[Name, ...] = ()
    # The token stays `token` for as long as the character is as this device's own moves `left` it.
    token: Name = ""
    left: Name = ""
    holdings: Holdings = field(default_factory=Holdings)
    # The serials of its last letter, and of the last update that it had by then.
    heard: Serial = 0
    seen: Serial = 0


@dataclass(frozen=True, kw_only=True)
class Membership(Record):
    """A phone's place at the table whose GM has the public key `gm`."""

    secret: Key
    key: Key
    gm: Key
    player: Name = ""
    standing: Standing = "asking"
    character: Id = ""
    request: Serial = 0
    # The character's play is the table's, and then `moves`.
    in_step: bool = False
    # The GM's relays, and those that the player has agreed to.
    offered: tuple[Name, ...] = ()
    agreed: tuple[Name, ...] = ()
    writer: Id
    moves: tuple[NumberedMove, ...] = ()
    acknowledged: Numbers = field(default_factory=dict)
    trail: tuple[Footprint, ...] = ()
    taken_back: tuple[Name, ...] = ()
    # A hash of the character's play as the last move or update left it.
    expected: Name = ""
    # The titles of those of `moves` that do not fit what the table has sent since, and so do not show.
    unshown: tuple[Name, ...] = ()
    # Declined moves that the player has yet to read about.
    unread: tuple[Text, ...] = ()
    # The rest are as the last update had them.
    reign: Reign = field(default_factory=Reign)
    heard: Serial = 0
    seen: Serial = 0
    token: Name = ""
    papers_hash: Name = ""
    held: tuple[Name, ...] = ()
    told: tuple[Name, ...] = ()
    party: tuple[Companion, ...] = ()
    round: Text = ""
    has_the_go: bool = False
    blows: tuple[Text, ...] = ()

    @property
    def relays(self) -> tuple[str, ...]:
        return tuple(each for each in self.offered if each in self.agreed and self.standing != "removed")


Tie = Host | Member | Membership
T = TypeVar("T", Host, Member, Membership)
_KINDS: dict[str, Any] = {"host": Host, "member": Member, "membership": Membership}


def text_of(tie: Tie) -> str:
    return json_text.write(sealed(type(tie).__name__.lower(), codec.write(tie, lean=True)))


def tie_in(text: str) -> Tie:
    kind, fields = opened(json_text.parse(text), *_KINDS)
    tie: Tie = codec.read(fields, _KINDS[kind])
    return tie
