"""Finds this browser's side of each shared table, and encrypts and decrypts its messages."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from secondwind.app.ports import NotLoadedYet, Wire
from secondwind.app.state import App
from secondwind.core.refusal import Refusal
from secondwind.files.errors import Unreadable
from secondwind.sync.gm import Gm
from secondwind.sync.player import Player
from secondwind.sync.protocol import packing
from secondwind.sync.protocol.messages import Letter, Rejection, Update
from secondwind.sync.protocol.offline import Pieces
from secondwind.sync.protocol.packing import OtherRelease, Packet
from secondwind.sync.record_store import RecordStore

Side = Gm | Player
M = TypeVar("M", Letter, Update)

_BROKEN = "Its seal is broken. Ask for it again."


class Delivery(NamedTuple):
    """A message that was read. `key` is the phone's, whichever way it went."""

    side: Side
    key: str
    news: bool
    greeting: bool


class SharedTables:
    def __init__(self, app: App) -> None:
        self._app, self.records, self.pieces = app, RecordStore(app), Pieces()
        # By the phone's key, the last serial sent. Each has its own, so that no device can spoil another's.
        self._serials: dict[str, int] = {}
        # By a phone's key, which side must update before the two can talk.
        self.other_release: dict[str, str] = {}
        # By a phone's key and the invitation that it asked with.
        self._turned_away: dict[tuple[str, str], Rejection] = {}

    @property
    def wire(self) -> Wire:
        if self._app.device.wire is None:
            raise NotLoadedYet
        return self._app.device.wire

    def side(self, campaign_id: str) -> Side | None:
        campaign = self._app.library.campaign(campaign_id)
        if campaign and campaign.table:
            host = self.records.host(campaign_id)
            return Gm(self._app, self.records, campaign, host) if host else None
        membership = campaign and self.records.membership(campaign_id)
        if campaign and membership and membership.standing != "left":
            return Player(self._app, self.records, campaign, membership)
        return None

    def sides(self) -> Iterator[Side]:
        return filter(None, map(self.side, self._app.library.shared))

    def in_room(self, room: str) -> Side | None:
        return next((each for each in self.sides() if each.room == room), None)

    def check_code(self, side: Side, phone: str) -> str:
        """A code that both screens show. It comes from the shared key, so nobody else can match it."""
        wire = self._app.device.wire
        shared = wire and wire.shared_key(*side.box_keys(phone))
        digits = hashlib.sha256(b"mark" + shared).hexdigest().upper() if shared else ""
        return f"{digits[:4]} {digits[4:8]}".strip()

    def must_update(self, side: Side) -> str:
        """Which device must update its app before the table can sync, if any."""
        members = side.members if self.other_release else ()
        talking = (each.key for each in members if each.standing in ("asking", "seated"))
        return next(filter(None, map(self.other_release.get, talking)), "")

    def turned_away(self, side: Side) -> Rejection | None:
        if isinstance(side, Gm) or side.membership.standing != "asking":
            return None
        return self._turned_away.get((side.membership.key, side.membership.invitation))

    def new_keys(self) -> tuple[str, str]:
        """The secret one, and the public."""
        wire, secret = self.wire, self._app.rng.randbytes(32)
        return secret.hex(), wire.public_key(secret).hex()

    def outgoing(self, side: Side) -> Mapping[str, Letter | Update]:
        """By the phone's key. Nothing is promised to another device that a reload here would forget."""
        if self._app.store.unsaved:
            raise Refusal("Nothing can be sent until everything here is saved. Make room first.")
        return side.updates() if isinstance(side, Gm) else {side.membership.key: side.letter()}

    def sealed(self, side: Side, messages: Mapping[str, Letter | Update]) -> Packet:
        """Each gets the next serial for its phone."""
        numbered, now = {}, self._app.milliseconds
        seen = {each.key: each.seen for each in side.members}
        for key, message in messages.items():
            # The time, so that a restored backup or another tab carries on from where this one was.
            serial = self._serials[key] = max(now, self._serials.get(key, 0) + 1, seen.get(key, 0) + 1)
            timed = replace(message, time=now) if isinstance(message, Update) else message
            numbered[key] = replace(timed, serial=serial)
        return self.sealed_as_they_are(side, numbered)

    def sealed_as_they_are(self, side: Side, messages: Mapping[str, Letter | Update]) -> Packet:
        boxes = {}
        for key, message in messages.items():
            plain = packing.packed(message.copy_with(between=packing.between(side.gm_key, key)))
            boxes[key] = self.wire.seal(plain, *side.box_keys(key))
        if any(len(box) > packing.MOST_SEALED for box in boxes.values()):
            raise Refusal(packing.TOO_LONG)
        return Packet("update" if isinstance(side, Gm) else "letter", side.room, boxes)

    def deliver(self, post: Packet, *, live: bool = False) -> Delivery:
        """Decrypts and applies it. If it is refused, nothing has changed."""
        side = self.in_room(post.room)
        if side is None:
            raise Refusal("It is for a table that this browser does not run, and has not joined.")
        if isinstance(side, Gm):
            if post.kind != "letter":
                raise Refusal("Those are the GM's changes, for the players.")
            ((key, box),) = post.boxes.items()
            letter = self._opened(side, key, box, Letter)
            return Delivery(side, key, side.read(key, letter, live=live), letter.greeting)
        if post.kind != "update":
            raise Refusal("Those are a player's changes, for the GM.")
        membership = side.membership
        if membership.key not in post.boxes:
            raise Refusal("There is nothing in it for this device. Has the GM had your changes?")
        update = self._opened(side, membership.key, post.boxes[membership.key], Update)
        request = membership.key, membership.invitation
        if update.turned_away:
            # Only the answer to the last letter counts, as anyone can repeat an older one.
            if news := update.heard == self._serials.get(membership.key):
                self._turned_away[request] = update.turned_away
        elif news := side.read(update):
            self._turned_away.pop(request, None)
        return Delivery(side, membership.key, news, update.greeting)

    def _opened(self, side: Side, phone: str, box: bytes, kind: type[M]) -> M:
        plain = self.wire.open(box, *side.box_keys(phone))
        if plain is None:
            raise Unreadable(_BROKEN)
        try:
            message = packing.unpacked(plain, kind)
        except OtherRelease as refusal:
            if any(each.key == phone for each in side.members):
                self.other_release[phone] = str(refusal)
            raise
        if message.between != packing.between(side.gm_key, phone):
            raise Unreadable(_BROKEN)
        self.other_release.pop(phone, None)
        return message
