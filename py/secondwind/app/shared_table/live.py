"""The live carrier: post by way of relays, all of them at once. Play never waits for it."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from secondwind.app.ports import CannotStore, Line
from secondwind.app.shared_table.gm import Gm
from secondwind.app.shared_table.stored import tag_of
from secondwind.app.shared_table.tables import Side
from secondwind.app.state import App
from secondwind.files.keys import CARRIER
from secondwind.files.post import by_hand, packing, relays
from secondwind.files.post.messages import Letter, Update
from secondwind.files.records import Item
from secondwind.rules.character import Character
from secondwind.rules.refusal import Refusal

TOPICS = "second-wind"
_GM = "gm"

Word = Literal["live", "waiting", "apart"]


class Link:
    """One table's connection to one relay. `present` are the phones' keys that it has heard from, or for."""

    def __init__(self, live: "Live", side: Side, address: str) -> None:
        self._live, self.room = live, side.room
        self.up, self.present = False, set[str]()
        root = f"{TOPICS}/{side.room}"
        if isinstance(side, Gm):
            topics, me = [f"{root}/letter/+", f"{root}/gone/+"], _GM
        else:
            me = tag_of(side.membership.key)
            topics = [f"{root}/update/{me}", f"{root}/gone/{_GM}"]
        self.line: Line = live.tables.wire.connect(address, topics, f"{root}/gone/{me}", self)

    def connected(self) -> None:
        self.up = True
        self._live.greet(self.room)
        self._live.changed(False)

    def lost(self) -> None:
        was_up, self.up, self.present = self.up, False, set()
        if was_up:
            self._live.changed(True)

    def received(self, topic: str, data: bytes, retained: bool) -> None:
        *_, kind, tag = topic.split("/")
        before = set(self.present)
        if kind == "gone":
            # It may be the last word of a tab or a connection that has been replaced, so ask.
            self.present = {key for key in before if tag not in (_GM, tag_of(key))}
            self._live.greet(self.room, before - self.present)
            self._live.changed(self.present != before)
            return
        key, shown = self._live.hear(self.room, topic, data, live=not retained)
        if key and not retained:
            self.present.add(key)
        self._live.changed(shown or self.present != before)


class Live:
    """Of several tabs only the last one used is connected, so that no two act on one letter."""

    def __init__(self, app: App) -> None:
        self._app, self.tables, self._tab = app, app.shared_tables, app.new_id()
        # The page's. It is told whether to draw again, and is to call `tend` soon.
        self.changed: Callable[[bool], None] = lambda visibly: None
        # And that a field on screen may hold old words, which the next keystroke would save again.
        self.rewritten: Callable[[], None] = lambda: None
        self._links: dict[tuple[str, ...], Link] = {}
        # By room and the phone's key: the gist of what was last sent, and whether a greeting is due.
        self._sent: dict[tuple[str, str], object] = {}
        self._greetings: set[tuple[str, str]] = set()
        # By topic, the last post that was news and whose it was. Each relay brings the same.
        self._heard: dict[str, tuple[bytes, str]] = {}

    def within_reach(self, offered: tuple[str, ...]) -> tuple[str, ...]:
        return relays.within_reach(offered, self._site)

    def addresses(self, side: Side) -> list[str]:
        return [relays.address_of(each, self._site) for each in self.within_reach(side.relays)]

    def origins(self, *, invited: bool = True) -> list[str]:
        """Those of the relays that are agreed to, and that an invitation on screen asks for if `invited`."""
        addresses = [each for side in self.tables.sides() for each in self.addresses(side)]
        if (route := self._app.navigation.route).screen == "join" and invited:
            with suppress(Refusal):
                offered = by_hand.invitation_in(route.id)[0].relays
                addresses += [relays.address_of(each, self._site) for each in self.within_reach(offered)]
        return sorted(set(map(relays.origin_of, addresses)))

    def present(self, side: Side) -> set[str]:
        if (carrier := self._carrier()) and carrier.get("tab") != self._tab:
            return set(carrier.get(side.room, ()))
        return self._present_in(side.room)

    def word(self, side: Side) -> Word:
        if not self.addresses(side):
            return "apart"
        seated = isinstance(side, Gm) or side.membership.in_step
        return "live" if seated and self.present(side) and not self._app.store.unsaved else "waiting"

    def is_live(self, side: Side) -> bool:
        return self.word(side) == "live"

    def reaches_a_relay(self, side: Side) -> bool:
        return bool(self.present(side)) or any(
            each.up for each in self._links.values() if each.room == side.room
        )

    @property
    def unanswered(self) -> bool:
        """A move has gone to a table that is listening, and is still to be acknowledged."""
        return any(
            not isinstance(side, Gm) and side.membership.moves and self.is_live(side)
            for side in self.tables.sides()
        )

    def attend(self) -> None:
        """The user is at this tab."""
        if self._carrier().get("tab", self._tab) != self._tab:
            self._app.storage.remove(CARRIER)
            self._claim()

    def leave(self) -> None:
        self._keep_only({})
        if self._carrier().get("tab") == self._tab:
            self._app.storage.remove(CARRIER)

    def tend(self) -> None:
        """Connects to what is wanted, and sends whatever has changed."""
        self._app.store.sync()
        sides = list(self.tables.sides()) if self._carrier().get("tab", self._tab) == self._tab else []
        wanted = {_line_for(side, each): side for side in sides for each in self._usable(side)}
        self._keep_only(wanted)
        for line in wanted.keys() - self._links.keys():
            self._links[line] = Link(self, wanted[line], line[-1])
        for side in sides:
            with suppress(Refusal):
                self._send(side)
        if wanted:
            self._claim()

    def nudge(self) -> None:
        """A relay that has just restarted can lose a message."""
        for side in self.tables.sides():
            self.greet(side.room)

    def greet(self, room: str, keys: set[str] | None = None) -> None:
        if keys is None:
            side = self.tables.in_room(room)
            own = side.members if isinstance(side, Gm) else [side.membership] if side else []
            keys = {each.key for each in own}
        self._greetings |= {(room, key) for key in keys}

    def hear(self, room: str, topic: str, data: bytes, *, live: bool) -> tuple[str, bool]:
        """The phone's key if it is sound and the newest, and whether the screen may have changed."""
        if (heard := self._heard.get(topic)) and heard[0] == data:
            return heard[1], False
        app = self._app
        notice = app.notice
        try:
            app.store.sync()
            on_screen, post = app.library.get(app.navigation.key), packing.post_in(data)
            if post.room != room or [topic.rpartition("/")[2]] != list(map(tag_of, post.boxes)):
                return "", False
            delivery = self.tables.deliver(post, live=live)
        except Refusal:
            return "", False
        except Exception as error:
            app.device.report(error)
            return "", False
        if app.navigation.dialog and app.notice is not notice:
            # A line at the top of a dialog would move its buttons under a finger.
            app.notice, app.unsaid = notice, app.notice.text
        if _writings(on_screen) != _writings(app.library.get(app.navigation.key)):
            self.rewritten()
        if not delivery.news:
            return "", False
        self._heard[topic] = data, delivery.key
        if delivery.greeting:
            self._sent.pop((room, delivery.key), None)
        return delivery.key, True

    @property
    def _site(self) -> str:
        device = self._app.device
        return "" if device.is_saved_page else device.site_url

    def _present_in(self, room: str) -> set[str]:
        return {key for link in self._links.values() if link.room == room for key in link.present}

    def _usable(self, side: Side) -> list[str]:
        """Plain `secondwind` serves from the same address as `secondwind table`, and has no relay."""
        absent = "" if self.tables.wire.table_site else relays.address_of(relays.LAPTOP, self._site)
        return [each for each in self.addresses(side) if each != absent or relays.LAPTOP not in side.relays]

    def _keep_only(self, wanted: dict[tuple[str, ...], Side]) -> None:
        for line in self._links.keys() - wanted.keys():
            self._links.pop(line).line.close()

    def _send(self, side: Side) -> None:
        links = [each for each in self._links.values() if each.room == side.room and each.up]
        for key, message in self.tables.outgoing(side).items() if links else ():
            slot, gist = (side.room, key), _gist(message)
            greeting = slot in self._greetings
            if greeting or self._sent.get(slot) != gist:
                self._greetings.discard(slot)
                self._sent[slot] = gist
                with suppress(Refusal):
                    post = self.tables.sealed(side, {key: replace(message, greeting=greeting)})
                    for link in links:
                        link.line.publish(f"{TOPICS}/{side.room}/{post.kind}/{tag_of(key)}", bytes(post))

    def _carrier(self) -> dict[str, list[str] | str]:
        with suppress(ValueError, TypeError):
            return dict(json.loads(self._app.storage.get(CARRIER) or "{}"))
        return {}

    def _claim(self) -> None:
        """With who is present, for the other tabs to show."""
        present = {link.room: sorted(self._present_in(link.room)) for link in self._links.values()}
        if (carrier := {"tab": self._tab, **present}) != self._carrier():
            with suppress(CannotStore):
                self._app.storage.set(CARRIER, json.dumps(carrier))


def _line_for(side: Side, address: str) -> tuple[str, ...]:
    return side.room, _GM if isinstance(side, Gm) else side.membership.key, address


def _writings(item: Item | None) -> object:
    return isinstance(item, Character) and (item.name, item.build, item.kit)


def _gist(message: Letter | Update) -> object:
    """A letter need not go again only because the table has answered it, or the two would never stop."""
    if isinstance(message, Update):
        return message
    return replace(message, heard=0, moves=(), acknowledged=message.made)
