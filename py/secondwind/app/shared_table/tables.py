"""All the shared tables of one tab, and sealing and opening their post."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from secondwind.app.ports import NotLoadedYet, Wire
from secondwind.app.shared_table.gm import Gm
from secondwind.app.shared_table.player import Player
from secondwind.app.shared_table.stored import Ties
from secondwind.app.state import App
from secondwind.files.errors import Unreadable
from secondwind.files.post import packing
from secondwind.files.post.by_hand import Pieces
from secondwind.files.post.messages import Letter, Update
from secondwind.files.post.packing import Post
from secondwind.rules.refusal import Refusal

Side = Gm | Player


class Delivery(NamedTuple):
    """`key` is the phone's, whichever way it went."""

    side: Side
    key: str
    news: bool
    greeting: bool


class SharedTables:
    def __init__(self, app: App) -> None:
        self._app, self.ties, self.pieces = app, Ties(app.store), Pieces()
        self._serial = 0

    @property
    def wire(self) -> Wire:
        if self._app.device.wire is None:
            raise NotLoadedYet
        return self._app.device.wire

    def side(self, campaign_id: str) -> Side | None:
        campaign = self._app.library.campaign(campaign_id)
        if campaign and campaign.table:
            host = self.ties.host(campaign_id)
            return Gm(self._app, self.ties, campaign, host) if host else None
        membership = campaign and self.ties.membership(campaign_id)
        return Player(self._app, self.ties, campaign, membership) if campaign and membership else None

    def sides(self) -> Iterator[Side]:
        return filter(None, map(self.side, self._app.library.shared))

    def in_room(self, room: str) -> Side | None:
        return next((each for each in self.sides() if each.room == room), None)

    def player_of(self, character_id: str) -> Player | None:
        """If that character is played from here at someone else's table."""
        for id in self._app.library.shared:
            membership = self.ties.membership(id)
            if membership and membership.character == character_id and membership.standing != "removed":
                side = self.side(id)
                if isinstance(side, Player) and side.character:
                    return side
        return None

    def follow_rules(self) -> None:
        for side in self.sides():
            if isinstance(side, Gm):
                side.follow_rules()

    def new_keys(self) -> tuple[str, str]:
        """The secret one, and the public."""
        wire, secret = self.wire, self._app.rng.randbytes(32)
        return secret.hex(), wire.public_key(secret).hex()

    def outgoing(self, side: Side) -> Mapping[str, Letter | Update]:
        """By the phone's key. Nothing is promised to another device that a reload here would forget."""
        if self._app.store.unsaved:
            raise Refusal("Nothing can be sent until everything here is saved. Make room first.")
        return side.updates() if isinstance(side, Gm) else {side.membership.key: side.letter()}

    def sealed(self, side: Side, messages: Mapping[str, Letter | Update]) -> Post:
        if isinstance(side, Gm):
            secret, floor = side.host.secret, max((each.seen for each in side.members), default=0)
        else:
            secret, floor = side.membership.secret, side.membership.seen
        # The time, so that a restored backup or another tab carries on from where this one was.
        self._serial = max(self._app.milliseconds, self._serial + 1, floor + 1)
        boxes = {}
        for key, message in messages.items():
            plain = packing.packed(replace(message, serial=self._serial))
            other = key if isinstance(side, Gm) else side.membership.gm
            boxes[key] = self.wire.seal(plain, bytes.fromhex(secret), bytes.fromhex(other))
        if any(len(box) > packing.MOST_SEALED for box in boxes.values()):
            raise Refusal("That is more than a table can send. Shorten the longest notes, or send files.")
        return Post("update" if isinstance(side, Gm) else "letter", side.room, boxes)

    def deliver(self, post: Post, *, live: bool = False) -> Delivery:
        """One that is refused has changed nothing."""
        side = self.in_room(post.room)
        if side is None:
            raise Refusal("It is for a table that this browser does not run, and has not joined.")
        if isinstance(side, Gm) != (post.kind == "letter"):
            raise Refusal(
                "That is a letter, for the GM."
                if post.kind == "letter"
                else "That is an update, for the players."
            )
        if isinstance(side, Gm):
            ((key, box),) = post.boxes.items()
            letter = packing.unpacked(self._opened(box, side.host.secret, key), Letter)
            return Delivery(side, key, side.read(key, letter, live=live), letter.greeting)
        membership = side.membership
        if membership.key not in post.boxes:
            raise Refusal("There is nothing in it for this device. Has the GM had your letter?")
        plain = self._opened(post.boxes[membership.key], membership.secret, membership.gm)
        update = packing.unpacked(plain, Update)
        return Delivery(side, membership.key, side.read(update), update.greeting)

    def _opened(self, box: bytes, secret: str, other: str) -> bytes:
        plain = self.wire.open(box, bytes.fromhex(secret), bytes.fromhex(other))
        if plain is None:
            raise Unreadable("Its seal is broken. Ask for it again.")
        return plain
