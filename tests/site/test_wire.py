"""The browser's own wire.js and the app's own Python, by way of real relays on loopback."""

import asyncio
import contextlib
import socket
import threading
from dataclasses import replace

import pytest
from nacl import bindings
from nacl.secret import SecretBox
from websockets.sync.server import serve

from secondwind.app.ports import UnsoundKey
from secondwind.files.records import key_of
from secondwind.site.table.host import hosting
from secondwind.sync.protocol import packing
from secondwind.sync.protocol.messages import Letter
from secondwind.sync.protocol.records import MOST_ASKED
from secondwind.sync.record_store import tag_of
from tests.games.deryni.fighters import KNIGHT
from tests.node_wire import NodeWire
from tests.party import Device, Party
from tests.wires import FakeWire

PRIME = 2**255 - 19
ORDER_8 = (
    325606250916557431795983626356110631294008115727848805560023387167927233504,
    39382357235489614581723060781553021112529911719440698176882885853963445705823,
)
LOW_ORDER = [
    (each + top).to_bytes(32, "little")
    for each in (0, 1, *ORDER_8, PRIME - 1, PRIME, PRIME + 1)
    for top in (0, 2**255)
]
SECRET, OTHER = bytes(range(32)), bytes(range(32, 64))
ROOM = "second-wind/" + "0" * 16


def spellings_of(key):
    """With the bit that X25519 ignores, and with the point of order 2 added."""
    number = int.from_bytes(key, "little")
    return [each.to_bytes(32, "little") for each in (number + 2**255, pow(number, -1, PRIME))]


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    wire = NodeWire(tmp_path_factory.mktemp("wire"))
    yield wire
    wire.stop()


@pytest.fixture
def wire(node):
    node.load("file:///second-wind.html")
    return node


@pytest.fixture
def port():
    """One that is ours, where nothing listens yet."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound


def relay_at(port):
    return f"ws://127.0.0.1:{port.getsockname()[1]}/relay"


@pytest.fixture
def start_the_laptop(port, tmp_path):
    loop = asyncio.new_event_loop()
    thread, running = threading.Thread(target=loop.run_forever), contextlib.AsyncExitStack()
    thread.start()

    def start(site=str):
        starting = running.enter_async_context(hosting(tmp_path, site, [port.dup()]))
        return asyncio.run_coroutine_threadsafe(starting, loop).result(30)

    yield start
    asyncio.run_coroutine_threadsafe(running.aclose(), loop).result(30)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


class Ear:
    def __init__(self, wire, address, topics=(f"{ROOM}/letter/+",)):
        self.states, self.messages = [], []
        self.line = wire.connect(address, topics, f"{ROOM}/gone/gm", self)
        wire.until(lambda: self.states)

    def connected(self):
        self.states.append("connected")

    def lost(self, failure):
        self.states.append(failure)

    def received(self, topic, data, retained):
        self.messages.append((topic, data))


def test_tweetnacl_takes_keys_that_both_wires_refuse(wire):
    key = wire.public_key(OTHER)
    shared, box = wire.shared_key(SECRET, key), wire.seal(b"words", OTHER, wire.public_key(SECRET))
    assert {wire.call("unchecked", SECRET.hex(), each.hex()) for each in spellings_of(key)} == {shared.hex()}
    assert len({wire.call("unchecked", SECRET.hex(), each.hex()) for each in LOW_ORDER}) == 1
    for each in (wire, FakeWire()):
        assert (each.shared_key(SECRET, key), each.open(box, SECRET, key)) == (shared, b"words")
        for unsound in (*LOW_ORDER, *spellings_of(key), key[:31], b""):
            assert (each.shared_key(SECRET, unsound), each.open(box, SECRET, unsound)) == (None, None)
            with pytest.raises(UnsoundKey):
                each.seal(b"words", SECRET, unsound)


@contextlib.contextmanager
def broker(*answers):
    """It gives each connection these answers, one to a packet, and then says no more."""

    def converse(client):
        pending, left = b"", list(answers)
        for data in client:
            pending += data
            while len(pending) > 1 and len(pending) >= 2 + pending[1]:
                packet, pending = pending[: 2 + pending[1]], pending[2 + pending[1] :]
                if left:
                    client.send(left.pop(0).replace(b"ID", packet[2:4]))

    with serve(converse, "127.0.0.1", 0, subprotocols=["mqtt"], close_timeout=0) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}/"


def waits(wire, ear, expected):
    """Each attempt comes after so many seconds, and no sooner."""
    for seconds in expected:
        dials = wire.call("dials")
        wire.call("advance", 1000 * seconds - 1)
        assert wire.call("dials") == dials
        wire.call("advance", 1)
        wire.until(lambda dials=dials: len(ear.states) > dials)


@pytest.mark.parametrize(
    ("answers", "failure", "seconds"),
    [
        ([b"\x20\2\0\4"], "password", [60, 120, 240, 480, 900, 900]),
        ([b"\x20\2\0\5"], "password", [60]),
        ([b"\x20\2\0\3"], "refused", [10, 20, 40, 60, 60]),
        ([b"\x20\2\0\0", b"\x90\3ID\x80"], "subscription", [10, 20, 40, 60, 60]),
    ],
)
def test_a_refusal_is_named_and_tried_again_ever_more_slowly(wire, answers, failure, seconds):
    with broker(*answers) as address:
        ear = Ear(wire, address)
        waits(wire, ear, seconds)
        ear.line.close()
    assert set(ear.states) == {failure}


def test_a_relay_that_falls_silent_is_given_up_within_15_seconds(wire):
    with broker(b"\x20\2\0\0", b"\x90\3ID\0") as address:
        ear = Ear(wire, address)
        wire.call("advance", 15_000)
        wire.until(lambda: len(ear.states) == 2)
        wire.call("advance", 1000)
        wire.until(lambda: len(ear.states) == 3)
        ear.line.close()
    assert ear.states == ["connected", "unreachable", "connected"]


def test_mixed_content_is_named(node, port):
    node.load("https://127.0.0.1/")
    assert Ear(node, relay_at(port)).states == ["insecure"]


def test_a_page_that_loads_while_the_laptop_is_down_finds_it_later(node, port, start_the_laptop):
    node.load(f"http://127.0.0.1:{port.getsockname()[1]}/")
    ear, sites = Ear(node, relay_at(port)), ["http://old.test/"]
    waits(node, ear, [1, 2, 4, 8, 8])
    assert (set(ear.states), node.table_site) == ({"unreachable"}, "")
    start_the_laptop(lambda: sites[-1])
    node.call("advance", 8000)
    node.until(lambda: ear.states[-1] == "connected")
    assert node.table_site == "http://old.test/"
    sites.append("http://new.test/")
    node.call("advance", 10_000)
    assert node.table_site == "http://new.test/"


class Evening:
    """A GM and the Knight's phone, who have met on the real wire, and a stranger who records their post."""

    def __init__(self, wire, address):
        self.wire, self.address, self.party = wire, address, Party(relay=address)
        self.gm = self._wired(self.party.gm)
        self.room = f"second-wind/{self.gm.side.room}"
        self.stranger = Ear(wire, address, [f"{self.room}/letter/+"])
        self.phone = phone = self._wired(Device(self.party))
        phone.save("", [replace(KNIGHT, rules=self.gm.side.campaign.rules)])
        phone.go(address=self.party.invitation)
        phone.join(character=key_of(KNIGHT), live=True)
        self.tag = phone.tag
        self.until(lambda: self.gm.side.members)
        self.gm.admit(key=self.party.key, device=phone.tag)
        self.until(lambda: self.gm.word == phone.word == "live")

    def _wired(self, device):
        device.app.sync.live.close()
        device.device.wire = self.wire
        return device

    def until(self, done):
        def tend():
            self.party.time += 0.001
            for device in self.party.devices:
                device.app.sync.live.sync()
                assert not device.device.errors

        self.wire.until(done, tend)

    def spend(self):
        """It follows all that the stranger has sent through the relay."""
        self.phone.move("spend", cost=1)
        self.until(lambda: not self.phone.side.membership.moves)
        return self.party.at_the_table(self.phone).play.stamina_marked

    def publish(self, key, box):
        post = bytes(packing.Packet("letter", self.gm.side.room, {key.hex(): box}))
        message, self.stranger.messages = (f"{self.room}/letter/{tag_of(key.hex())}", post), []
        self.stranger.line.publish(*message, retain=False)
        self.until(lambda: message in self.stranger.messages)

    def kept(self):
        """What the relay gives a newcomer, before it passes on the newcomer's own message."""
        topics = [f"{self.room}/letter/+", f"{self.room}/update/{self.tag}", f"{ROOM}/gone/gm"]
        ear = Ear(self.wire, self.address, topics)
        ear.line.publish(topics[-1], b"end", retain=False)
        self.until(lambda: (topics[-1], b"end") in ear.messages)
        ear.line.close()
        return {topic.split("/")[2] for topic, data in ear.messages if data and topic.startswith(self.room)}


@pytest.fixture
def evening(wire, port, start_the_laptop):
    start_the_laptop()
    return Evening(wire, relay_at(port))


def test_a_stranger_with_bad_keys_and_recorded_letters_gets_nowhere(evening):
    wire, gm, phone = evening.wire, evening.gm, evening.phone
    assert evening.spend() == 1
    key, gms_key = bytes.fromhex(phone.side.membership.key), bytes.fromhex(gm.side.host.key)
    recorded = [
        box for _, data in evening.stranger.messages for box in packing.packet_in(data).boxes.values()
    ]
    for box in recorded:
        for spelling in (key, *spellings_of(key)):
            evening.publish(spelling, box)
    # The first letter asks to join, and holds the invitation's secret.
    asking = wire.open(recorded[0], bytes.fromhex(phone.side.membership.secret), gms_key)
    known_to_all = SecretBox(bytes.fromhex(wire.call("unchecked", SECRET.hex(), LOW_ORDER[0].hex())))
    for low in LOW_ORDER:
        evening.publish(low, bytes(known_to_all.encrypt(asking)))
    own = bindings.crypto_scalarmult_base(SECRET)
    evening.publish(own, wire.seal(asking, SECRET, gms_key))
    assert evening.spend() == 2
    assert [(each.key, each.standing) for each in gm.side.members] == [(key.hex(), "seated")]


def test_invited_strangers_neither_use_up_the_serials_nor_fill_the_storage(evening):
    wire, gm, phone = evening.wire, evening.gm, evening.phone
    host, before = gm.side.host, gm.shared.used
    flood = Letter(invitation=host.invitation, serial=1, heard=10**15, character="priest")
    flood = replace(flood, brought={"play": {"padding": "x" * 900_000}})
    for secret in (bytes([number] * 32) for number in range(1, 7)):
        key = wire.public_key(secret)
        plain = packing.packed(replace(flood, between=packing.between(host.key, key.hex())))
        evening.publish(key, wire.seal(plain, secret, bytes.fromhex(host.key)))
    evening.until(lambda: len(gm.side.members_with("asking")) == 6)
    assert gm.shared.used - before < MOST_ASKED
    assert (evening.spend(), evening.spend()) == (1, 2)
    assert phone.side.membership.heard < 10**14


def test_turning_live_off_clears_the_real_relay_before_the_socket_closes(evening):
    assert evening.kept() == {"letter", "update"}
    evening.gm.choose_carrier(key=evening.party.key, carrier="hand")
    evening.until(lambda: evening.phone.word == "waiting")
    assert evening.kept() == set()


def test_a_player_who_leaves_is_heard_and_nothing_of_hers_stays(evening):
    evening.phone.leave_table(key=evening.party.key)
    evening.until(lambda: evening.gm.side.members_with("left"))
    # The phone clears its letter before its farewell, and the GM clears that.
    evening.until(lambda: [data for _, data in evening.stranger.messages].count(b"") == 2)
    assert evening.kept() == set()
