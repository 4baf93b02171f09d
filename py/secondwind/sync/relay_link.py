"""One table's connection to one relay: who is there now, and what the relay keeps."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from secondwind.app.ports import Connection, Failure, Wire
from secondwind.app.state import App
from secondwind.sync.gm import Gm
from secondwind.sync.record_store import tag_of
from secondwind.sync.tables import Side

TOPICS = "second-wind"
GM = "gm"

# In milliseconds. Two questions may go unanswered before the other side counts as gone.
_ASK_EVERY, TIMEOUT_MS = 4_000, 12_000
# Whether it is the GM's, how many answers are to follow, the sender's time, and the time that it answers.
_PING = struct.Struct("!?Bqq")


class LinkOwner(Protocol):
    changed: Callable[[bool], None]

    def receive(self, room: str, topic: str, data: bytes, *, live: bool) -> bool: ...

    def can_send(self, room: str, key: str) -> bool: ...

    def answered(self, time: int) -> None: ...


@dataclass
class Peer:
    """The other side. Either way it goes by the phone's `key`."""

    key: str
    box_keys: tuple[bytes, bytes]
    removed: bool = False
    # The content of what was last sent, and whether a greeting is due.
    sent: object = None
    greeting: bool = True
    # By this device's clock: the last question, and the last that was answered.
    asked: int = 0
    answered: int = 0
    present: bool = False


class RelayLink:
    """Only an answered ping shows that anyone is there.

    A message may be old or repeated, and a dead socket looks open for minutes.
    """

    def __init__(self, app: App, wire: Wire, owner: LinkOwner, side: Side, address: str) -> None:
        self._app, self._owner, self._wire = app, owner, wire
        self.room, self.up, self._is_gm = side.room, False, isinstance(side, Gm)
        self.failure: Failure | None = None
        self.peers: dict[str, Peer] = {}
        # The tags of the phones that use this relay. Nothing is left on it for any other.
        self._users: set[str] = set()
        if isinstance(side, Gm):
            me = GM
            topics = [self._topic(kind, "+") for kind in ("letter", "here", "gone")]
        else:
            me = tag_of(side.membership.key)
            topics = [self._topic("update", me), self._topic("gm-here", me), self._topic("gone", GM)]
        self.follow(side)
        self._connection: Connection = self._wire.connect(address, topics, self._topic("gone", me), self)

    @property
    def present(self) -> set[str]:
        return {each.key for each in self.peers.values() if each.present}

    @property
    def readers(self) -> list[Peer]:
        """Those who can be sent messages through this relay."""
        users = (peer for tag, peer in self.peers.items() if tag in self._users or not self._is_gm)
        return list(users) if self.up else []

    def follow(self, side: Side) -> None:
        """Brings `peers` up to date with the table's devices."""
        before, self.peers, left = self.peers, {}, set()
        for member in side.members:
            tag = tag_of(member.key)
            if member.standing == "left":
                left.add(tag)
                continue
            peer = self.peers[tag] = before.pop(tag, Peer(member.key, side.box_keys(member.key)))
            peer.removed = member.standing == "removed"
            peer.present &= not peer.removed
        for tag in before.keys() | (left & self._users):
            self._clear(tag)
        self._users &= self.peers.keys()

    def send(self, peer: Peer, packet: bytes) -> None:
        """A removed device is told whenever it writes, so the relay need keep nothing for it."""
        tag = tag_of(peer.key)
        kind = "update" if self._is_gm else "letter"
        self._connection.publish(self._topic(kind, tag), packet, retain=not peer.removed)
        if peer.removed:
            self._clear(tag)
        elif not peer.present:
            self._ask(peer)

    def turn_away(self, key: str, packet: bytes) -> None:
        self._connection.publish(self._topic("update", tag_of(key)), packet, retain=False)

    def tick(self) -> bool:
        """Whether anyone has timed out. The GM leaves it to an absent phone to ask."""
        now, before = self._app.milliseconds, self.present
        for peer in self.peers.values() if self.up else ():
            due = not 0 <= now - max(peer.asked, peer.answered) < _ASK_EVERY
            if due and (peer.present or not self._is_gm):
                self._ask(peer)
            peer.present &= 0 <= now - peer.answered < TIMEOUT_MS
        return self.present != before

    def close(self, *, clearing: bool, farewell: bytes = b"") -> None:
        """A phone's `farewell` stays on the relay until the GM has read it."""
        for tag in self.peers if clearing else ():
            self._clear(tag)
            if farewell:
                self._connection.publish(self._topic("letter", tag), farewell, retain=True)
        self._connection.close()

    def connected(self) -> None:
        self.up, self.failure = True, None
        for peer in self.peers.values():
            peer.greeting = True
            if self._is_gm:
                self._ask(peer)
        self._owner.changed(True)

    def lost(self, failure: Failure) -> None:
        news = self.up or failure != self.failure
        self.up, self.failure, self._users = False, failure, set()
        for peer in self.peers.values():
            self._mark_absent(peer)
        if news:
            self._owner.changed(True)

    def received(self, topic: str, data: bytes, retained: bool) -> None:
        *_, kind, tag = topic.split("/")
        peer = self.peers.get(tag) if self._is_gm else next(iter(self.peers.values()))
        if kind in ("letter", "update"):
            self._on_packet(topic, data, peer, live=not retained)
        elif peer and kind == "gone":
            # It may come from a tab or a connection that has since been replaced, so ping.
            was_present = peer.present
            self._mark_absent(peer)
            self._ask(peer)
            self._owner.changed(was_present)
        elif peer and not peer.removed:
            self._on_ping(peer, data)

    def _on_packet(self, topic: str, data: bytes, peer: Peer | None, *, live: bool) -> None:
        tag = topic.rpartition("/")[2]
        if data:
            self._users.add(tag)
            if peer and peer.removed:
                peer.sent = None
            self._owner.changed(self._owner.receive(self.room, topic, data, live=live))
        elif self._is_gm and peer and tag in self._users:
            # The phone has turned live off, and an update may have crossed with that.
            self._users.remove(tag)
            peer.sent = None
            self._connection.publish(self._topic("update", tag), b"", retain=True)

    def _on_ping(self, peer: Peer, box: bytes) -> None:
        plain = self._wire.open(box, *peer.box_keys)
        if plain is None or len(plain) != _PING.size:
            return
        from_the_gm, answers, theirs, mine = _PING.unpack(plain)
        if from_the_gm == self._is_gm:
            return
        if answers:
            self._ping(peer, answers - 1, theirs)
        now = self._app.milliseconds
        if 0 <= now - mine < TIMEOUT_MS and not mine < peer.answered <= now:
            arrived, peer.present, peer.answered = not peer.present, True, mine
            self._owner.answered(mine)
            if arrived or (self._is_gm and tag_of(peer.key) not in self._users):
                self._users.add(tag_of(peer.key))
                self._owner.changed(arrived)

    def _mark_absent(self, peer: Peer) -> None:
        """No answer to an earlier question counts from now on."""
        peer.present, peer.answered = False, self._app.milliseconds

    def _ask(self, peer: Peer) -> None:
        """The answer asks in its turn, so that three pings satisfy both sides."""
        peer.asked = self._app.milliseconds
        self._ping(peer, 2, 0)

    def _ping(self, peer: Peer, answers: int, theirs: int) -> None:
        """A device that cannot send its messages keeps quiet, so that the other side is not Live either."""
        if peer.removed or not self._owner.can_send(self.room, peer.key):
            return
        if self._wire.shared_key(*peer.box_keys):
            ping = _PING.pack(self._is_gm, answers, self._app.milliseconds, theirs)
            topic = self._topic("gm-here" if self._is_gm else "here", tag_of(peer.key))
            self._connection.publish(topic, self._wire.seal(ping, *peer.box_keys), retain=False)

    def _clear(self, tag: str) -> None:
        self._users.discard(tag)
        for kind in ("letter", "update"):
            self._connection.publish(self._topic(kind, tag), b"", retain=True)

    def _topic(self, kind: str, tag: str) -> str:
        return f"{TOPICS}/{self.room}/{kind}/{tag}"
