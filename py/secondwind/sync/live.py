"""Live play: exchanges messages through all of a table's relays at once. Play never waits for it."""

import json
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Literal, get_args

from secondwind.app.ports import Failure
from secondwind.app.state import App
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.files.keys import LAST_ANSWER, RELAY_TAB
from secondwind.files.records import Item
from secondwind.storage.backend import CannotStore
from secondwind.sync.gm import Gm, TurnedAway
from secondwind.sync.player import Player
from secondwind.sync.protocol import offline, packing, relays
from secondwind.sync.protocol.messages import MOST_RELAYS, Letter, Update
from secondwind.sync.record_store import tag_of
from secondwind.sync.relay_link import GM, TIMEOUT_MS, RelayLink
from secondwind.sync.tables import SharedTables, Side

State = Literal["live", "waiting", "apart"]


class Live:
    """Of several tabs only the last one used is connected, so that no message is applied twice."""

    def __init__(self, app: App, tables: SharedTables) -> None:
        self._app, self.tables, self._tab = app, tables, app.new_id()
        # Set by the page. It must call `sync` soon, and redraw if the argument is true.
        self.changed: Callable[[bool], None] = lambda visibly: None
        # Set by the page. It must redraw at once, or the next keystroke would save a field's old text again.
        self.rewritten: Callable[[], None] = lambda: None
        self._links: dict[tuple[str, ...], RelayLink] = {}
        # The links of tables that were left while offline, each with the last message that it must send.
        self._farewells: dict[RelayLink, bytes] = {}
        # By room and the phone's key: the content of a message that cannot be sent, and why.
        self._unsendable: dict[tuple[str, str], tuple[object, str]] = {}
        # By room, who was present at the last `sync`.
        self._seen: dict[str, set[str]] = {}
        # By topic, the last packet that was new. Every relay brings a copy of it.
        self._heard: dict[str, bytes] = {}

    @property
    def table_site(self) -> str:
        """Where the room's phones find this page, if `secondwind table` serves it."""
        return wire.table_site if (wire := self._app.device.wire) else ""

    def within_reach(self, offered: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in offered if relays.address_of(each, self._site))[:MOST_RELAYS]

    def addresses(self, side: Side) -> list[str]:
        return [relays.address_of(each, self._site) for each in self.within_reach(side.relays)]

    def origins(self, *, invited: bool = True) -> list[str]:
        """Those of the relays that are agreed to, and that an invitation on screen asks for if `invited`."""
        addresses = [each for side in self.tables.sides() for each in self.addresses(side)]
        if (route := self._app.navigation.route).screen == "join" and invited:
            with suppress(Refusal):
                offered = offline.invitation_in(route.id)[0].relays
                addresses += [relays.address_of(each, self._site) for each in self.within_reach(offered)]
        return sorted(set(map(relays.origin_of, addresses)))

    def present(self, side: Side) -> set[str]:
        if other := self._other_tab():
            return set(other.get(side.room, ()) if self._was_answered_lately else ())
        return self._present_in(side.room)

    def state(self, side: Side) -> State:
        if not self.addresses(side):
            return "apart"
        seated = isinstance(side, Gm) or side.membership.in_step
        return "live" if seated and self.present(side) and not self._app.store.unsaved else "waiting"

    def reaches_a_relay(self, side: Side) -> bool:
        return bool(self.present(side)) or any(each.up for each in self._links_in(side.room))

    def failure(self, side: Side) -> Failure | None:
        """Why no relay is reached. One that gives a reason says more than one that is silent."""
        if side.relays and not self.addresses(side):
            return "insecure" if self._site.startswith("https:") else "unreachable"
        if other := self._other_tab():
            noted = other.get(f"{side.room}/failure")
            return next((each for each in get_args(Failure) if each == noted), None)
        return self._failure_in(side.room)

    def unsendable(self, side: Side) -> dict[str, str]:
        """By the phone's key, why its letter or update cannot go."""
        return {key: why for (room, key), (_, why) in self._unsendable.items() if room == side.room}

    def has_moved(self, gm: Gm) -> bool:
        """A browser keeps a phone's seat and moves under the laptop's address, and that has changed."""
        moved = self._laptops_site(gm) not in ("", gm.host.site)
        return bool(moved and gm.host.site and gm.members_with("seated"))

    def can_send(self, room: str, key: str) -> bool:
        return not self._app.store.unsaved and (room, key) not in self._unsendable

    @property
    def unanswered(self) -> bool:
        """A move has gone to a table that is listening, and is unacknowledged, or a request found no room."""
        return any(
            (not isinstance(side, Gm) and side.membership.moves and self.state(side) == "live")
            or self.tables.turned_away(side) == "full"
            for side in self.tables.sides()
        )

    def take_connection(self) -> None:
        """The user is at this tab, so it takes over from any other."""
        if self._other_tab():
            self._app.storage.remove(RELAY_TAB)
            self._claim()

    def close(self) -> None:
        """The page is closing."""
        while self._links:
            self._links.popitem()[1].close(clearing=False)
        while self._farewells:
            self._farewells.popitem()[0].close(clearing=False)
        if self._claim_record().get("tab") == self._tab:
            self._app.storage.remove(RELAY_TAB)
            self._app.storage.remove(LAST_ANSWER)

    def leave_table(self, player: Player, farewell: Letter) -> None:
        """A player is leaving the table. A relay that is out of reach hears of it when it next answers."""
        for id in [id for id, link in self._links.items() if link.room == player.room]:
            packet = self.tables.sealed(player, {player.membership.key: farewell})
            self._farewells[self._links.pop(id)] = bytes(packet)
        self._say_farewells(rejoined=())

    def sync(self) -> None:
        """Connects to what is wanted, and sends whatever has changed."""
        self._app.store.sync()
        sides, connected_here = list(self.tables.sides()), not self._other_tab()
        self._say_farewells(rejoined=[side.room for side in sides])
        wanted = {_link_id(side, each): side for side in sides for each in self.addresses(side)}
        # Another tab, or another device of the GM's, carries on with what the relay keeps.
        taken_over = {side.room for side in sides if isinstance(side, Gm) and side.host.dormant}
        for id in [each for each in self._links if each not in wanted or not connected_here]:
            link = self._links.pop(id)
            link.close(clearing=id not in wanted and link.room not in taken_over)
        for id, side in wanted.items() if connected_here else ():
            if id in self._links:
                self._links[id].follow(side)
            else:
                self._links[id] = RelayLink(self._app, self.tables.wire, self, side, id[-1])
        before = dict(self._unsendable)
        self._unsendable = {}
        for side in sides:
            with suppress(Refusal):
                self._send(side, before)
                if isinstance(side, Gm):
                    self._note_the_site(side)
        if self._links:
            self._claim()
        if before.keys() != self._unsendable.keys():
            self.changed(True)

    def tick(self) -> None:
        """The page calls it every second, as a connection can die with no event."""
        lapsed = [link.tick() for link in self._links.values()]
        claims_peers = any(isinstance(each, list) and each for each in self._other_tab().values())
        # A tab that has crashed cannot say so, and this one carries on for it.
        if crashed := claims_peers and not self._was_answered_lately:
            self.take_connection()
        if crashed or any(lapsed):
            self.changed(True)

    def answered(self, time: int) -> None:
        with suppress(CannotStore):
            self._app.storage.set(LAST_ANSWER, str(time))

    def resend(self) -> None:
        """A relay that has just restarted can lose a message."""
        for link in self._links.values():
            for peer in link.peers.values():
                peer.greeting = True

    def receive(self, room: str, topic: str, data: bytes, *, live: bool) -> bool:
        """Whether the screen may have changed."""
        if self._heard.get(topic) == data:
            return False
        app = self._app
        notice = app.notice
        try:
            app.store.sync()
            on_screen, packet = app.library.get(app.navigation.key), packing.packet_in(data)
            if packet.room != room or [topic.rpartition("/")[2]] != list(map(tag_of, packet.boxes)):
                return False
            delivery = self.tables.deliver(packet, live=live)
        except TurnedAway as refusal:
            self._turn_away(room, next(iter(packet.boxes)), refusal.answer)
            return False
        except Refusal as refusal:
            return isinstance(refusal, packing.OtherRelease)
        except Exception as error:
            app.device.report(error)
            return False
        if app.navigation.dialog and app.notice is not notice:
            # A line at the top of a dialog would move its buttons under a finger.
            app.notice, app.pending_notice = notice, app.notice.text
        if _editable_fields(on_screen) != _editable_fields(app.library.get(app.navigation.key)):
            self.rewritten()
        if not delivery.news:
            return False
        self._heard[topic] = data
        for link in self._links_in(room) if delivery.greeting else ():
            if peer := link.peers.get(tag_of(delivery.key)):
                peer.sent = None
        return True

    def _turn_away(self, room: str, key: str, answer: Update) -> None:
        """Its letter could be decrypted, so it has had an invitation at some time.

        The answer has no serial, so that nothing is kept for a device that is not known.
        """
        if isinstance(gm := self.tables.in_room(room), Gm):
            packet = bytes(self.tables.sealed_as_they_are(gm, {key: answer}))
            for link in self._links_in(room):
                link.turn_away(key, packet)

    def _say_farewells(self, rejoined: Collection[str]) -> None:
        for link in [each for each in self._farewells if each.up or each.room in rejoined]:
            link.close(clearing=link.room not in rejoined, farewell=self._farewells.pop(link))

    def _failure_in(self, room: str) -> Failure | None:
        links = self._links_in(room)
        failures = [] if any(each.up for each in links) else [each.failure for each in links if each.failure]
        return min(failures, key=lambda each: each == "unreachable") if failures else None

    @property
    def _site(self) -> str:
        device = self._app.device
        return "" if device.is_saved_page else device.site_url

    def _laptops_site(self, gm: Gm) -> str:
        return self.table_site if relays.LAPTOP in gm.relays else ""

    def _note_the_site(self, gm: Gm) -> None:
        """Only a new arrival proves that the address works: phones at an old one take a while to time out."""
        site, present = self._laptops_site(gm), self._present_in(gm.room)
        arrived, self._seen[gm.room] = present - self._seen.get(gm.room, set()), present
        if site not in ("", gm.host.site) and (arrived or (present and not gm.host.site)):
            gm.store(replace(gm.host, site=site))
            self.changed(True)

    def _links_in(self, room: str) -> list[RelayLink]:
        return [each for each in self._links.values() if each.room == room]

    def _present_in(self, room: str) -> set[str]:
        present = {key for link in self._links_in(room) for key in link.present}
        return {key for key in present if (room, key) not in self._unsendable}

    def _send(self, side: Side, refused: Mapping[tuple[str, str], tuple[object, str]]) -> None:
        readers = [(link, peer) for link in self._links_in(side.room) for peer in link.readers]
        for key, message in self.tables.outgoing(side).items() if readers else ():
            slot, content = (side.room, key), _content(message)
            own = [(link, peer) for link, peer in readers if peer.key == key]
            due = [(link, peer) for link, peer in own if peer.greeting or peer.sent != content]
            if slot in refused and refused[slot][0] == content:
                self._unsendable[slot] = refused[slot]
            elif due:
                greeting = any(peer.greeting for _, peer in due)
                try:
                    packet = bytes(self.tables.sealed(side, {key: replace(message, greeting=greeting)}))
                except Refusal as refusal:
                    self._unsendable[slot] = content, str(refusal)
                    continue
                for link, peer in due:
                    peer.sent, peer.greeting = content, False
                    link.send(peer, packet)

    def _claim_record(self) -> dict[str, list[str] | str]:
        with suppress(ValueError, TypeError):
            return dict(json.loads(self._app.storage.get(RELAY_TAB) or "{}"))
        return {}

    def _other_tab(self) -> dict[str, list[str] | str]:
        """What the connected tab has noted, unless it is this one."""
        claim = self._claim_record()
        return claim if claim.get("tab", self._tab) != self._tab else {}

    @property
    def _was_answered_lately(self) -> bool:
        time = self._app.storage.get(LAST_ANSWER) or ""
        return time.isdecimal() and 0 <= self._app.milliseconds - int(time) < TIMEOUT_MS

    def _claim(self) -> None:
        """Stores that this tab is the connected one, with who is present and any failure, for the others."""
        claim: dict[str, list[str] | str] = {"tab": self._tab}
        for room in {link.room for link in self._links.values()}:
            claim |= {room: sorted(self._present_in(room)), f"{room}/failure": self._failure_in(room) or ""}
        if claim != self._claim_record():
            with suppress(CannotStore):
                self._app.storage.set(RELAY_TAB, json.dumps(claim))


def _link_id(side: Side, address: str) -> tuple[str, ...]:
    return side.room, GM if isinstance(side, Gm) else side.membership.key, address


def _editable_fields(item: Item | None) -> object:
    return isinstance(item, Character) and (item.name, item.build, item.kit)


def _content(message: Letter | Update) -> object:
    """Without acknowledgements. If those counted, the two sides would answer each other for ever."""
    if isinstance(message, Update):
        return message
    return replace(message, heard=0, moves=(), acknowledged=message.made)
