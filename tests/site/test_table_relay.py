"""The relay of `secondwind table`, run in this process and spoken to in MQTT's own bytes."""

import asyncio
import contextlib
import gc
import socket
import weakref

import aiohttp
import pytest

from secondwind.site.table import limits
from secondwind.site.table.host import hosting

ROOM, OTHER_ROOM = "second-wind/0123456789abcdef", "second-wind/fedcba9876543210"
TAG = "a" * 16
LETTER, UPDATE, GONE = (f"{ROOM}/{kind}/{TAG}" for kind in ("letter", "update", "gone"))
PING, DISCONNECT = b"\xc0\0", b"\xe0\0"
LARGEST = b"x" * (256 * 1024 + 64)


def letter(number):
    return f"{ROOM}/letter/{number:016x}"


def text(value):
    return len(value).to_bytes(2) + value.encode()


def packet(first, body):
    head, left = bytearray([first]), len(body)
    while left > 127:
        head.append(left & 127 | 128)
        left >>= 7
    return bytes([*head, left]) + body


def connect(name="", will=None, flags=0x02, keepalive=90):
    rest = text(name) + (text(will) + text("") if will else b"")
    return packet(0x10, text("MQTT") + bytes([4, flags | (4 if will else 0), 0, keepalive]) + rest)


def publish(topic, payload, first=0x31):
    return packet(first, text(topic) + payload)


class Client:
    def __init__(self, websocket):
        self.websocket = websocket
        self.send = websocket.send_bytes

    async def receive(self):
        """The first byte and the body of the next packet, or None if the relay has hung up."""
        message = await self.websocket.receive()
        if message.type is not aiohttp.WSMsgType.BINARY:
            return None
        start = next(at for at in range(1, 5) if message.data[at] < 128) + 1
        return message.data[0], message.data[start:]

    async def message(self):
        """The topic, payload and retain flag."""
        first, body = await self.receive()
        assert first in (0x30, 0x31)
        end = 2 + int.from_bytes(body[:2])
        return body[2:end].decode(), body[end:], first == 0x31

    async def subscribe(self, *topics, qos=0):
        await self.send(packet(0x82, b"\0\1" + b"".join(text(topic) + bytes([qos]) for topic in topics)))
        first, body = await self.receive()
        assert first == 0x90
        return list(body[2:])

    async def publish(self, topic, payload):
        """Returns when the relay has it."""
        await self.send(publish(topic, payload) + PING)
        assert await self.receive() == (0xD0, b"")

    def vanish(self):
        self.websocket.get_extra_info("socket").shutdown(socket.SHUT_RDWR)


class Table:
    def __init__(self, relay, session):
        self.relay = relay
        self.session = session

    async def open(self):
        return Client(await self.session.ws_connect("/relay", protocols=["mqtt"]))

    async def join(self, *topics, **options):
        client = await self.open()
        await client.send(connect(**options))
        assert await client.receive() == (0x20, b"\0\0")
        if topics:
            assert await client.subscribe(*topics) == [0] * len(topics)
        return client


@pytest.fixture
def play(tmp_path, caplog):
    async def run(scene):
        listener = socket.create_server(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with (
            asyncio.timeout(60),
            hosting(tmp_path, lambda: url, [listener]) as relay,
            aiohttp.ClientSession(url) as session,
        ):
            await scene(Table(relay, session))

    yield lambda scene: asyncio.run(run(scene))
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


def test_only_a_kept_message_has_the_retain_flag(play):
    @play
    async def _(table):
        phone = await table.join()
        await phone.publish(LETTER, b"kept")
        gm = await table.join(f"{ROOM}/letter/+")
        assert await gm.message() == (LETTER, b"kept", True)
        await phone.publish(LETTER, b"live")
        assert await gm.message() == (LETTER, b"live", False)


def test_a_newcomer_gets_nothing_of_what_others_subscribe_to(play):
    @play
    async def _(table):
        gm = await table.join(f"{ROOM}/letter/+")
        await (await table.join()).publish(LETTER, b"private")
        await gm.message()
        stranger = await table.join(f"{OTHER_ROOM}/letter/+")
        await stranger.send(publish(f"{OTHER_ROOM}/letter/{TAG}", b"mine"))
        assert (await stranger.message())[1] == b"mine"


def test_a_full_table_loses_nothing_while_phones_subscribe(play):
    @play
    async def _(table):
        gm = await table.join(f"{ROOM}/letter/+")

        async def phone(number):
            client = await table.join()
            for turn in range(10):
                await client.subscribe(f"{ROOM}/update/{number:08x}{turn:08x}")
                await client.send(publish(letter(number), bytes([turn])))

        await asyncio.gather(*map(phone, range(16)))
        heard = [await gm.message() for _ in range(160)]
        for number in range(16):
            assert [payload[0] for topic, payload, _ in heard if topic == letter(number)] == [*range(10)]


def test_only_the_apps_topics_can_be_subscribed_to(play):
    ours = [LETTER, UPDATE, GONE, f"{ROOM}/gone/gm", f"{ROOM}/letter/+", f"{ROOM}/gone/+"]
    others = ["#", "$SYS/#", f"{ROOM}/#", f"{ROOM}/update/+", f"{ROOM}/+/{TAG}", "second-wind/+/letter/+"]
    others += [f"{ROOM}/letter/gm", LETTER + "\n", LETTER + "0", f"{ROOM}/letter/{TAG.upper()}", ""]

    @play
    async def _(table):
        client = await table.join()
        assert await client.subscribe(*ours, *others, qos=1) == [0] * len(ours) + [0x80] * len(others)


@pytest.mark.parametrize(
    "sent",
    [
        pytest.param(publish("chat", b"x"), id="another topic"),
        pytest.param(publish(f"{ROOM}/letter/+", b"x"), id="a wildcard"),
        pytest.param(publish(LETTER, b"\0\1x", 0x33), id="QoS 1"),
        pytest.param(publish(LETTER, b"x", 0x39), id="a duplicate"),
        pytest.param(publish(LETTER, LARGEST + b"x"), id="a byte too many"),
        pytest.param(b"\x31\xff\xff\xff\x7f", id="a huge length"),
        pytest.param(b"\x31\xff\xff\xff\xff\xff", id="an endless length"),
        pytest.param(b"\x31\2\0\x09", id="a topic cut short"),
        pytest.param(packet(0x82, b"\0\1\xff\xff" + b"\xff" * 0xFFFF + b"\0"), id="not UTF-8"),
        pytest.param(b"\0\0", id="no such packet"),
        pytest.param(connect(), id="a second CONNECT"),
        pytest.param(PING * (limits.BUFFER_BYTES // 2 + 1), id="a huge frame"),
    ],
)
def test_a_bad_packet_ends_its_connection_and_no_other(play, sent):
    @play
    async def _(table):
        gm = await table.join(f"{ROOM}/letter/+", GONE)
        phone = await table.join(will=GONE)
        with contextlib.suppress(ConnectionError):
            await phone.send(sent)
        assert await phone.receive() is None
        assert await gm.message() == (GONE, b"", False)
        assert not table.relay.retained_messages


@pytest.mark.parametrize(
    "sent",
    [connect(will="chat"), connect(will=GONE, flags=0x22), connect("kept", flags=0), PING],
    ids=["a will on another topic", "a retained will", "a lasting session", "no CONNECT"],
)
def test_a_bad_opening_is_refused(play, sent):
    @play
    async def _(table):
        client = await table.open()
        await client.send(sent)
        assert await client.receive() is None


def test_another_version_of_mqtt_is_told_so(play):
    @play
    async def _(table):
        client = await table.open()
        await client.send(connect().replace(b"MQTT\4", b"MQTT\3"))
        assert await client.receive() == (0x20, b"\0\1")
        assert await client.receive() is None


def test_the_largest_message_passes_in_many_frames(play):
    @play
    async def _(table):
        gm, phone = await table.join(LETTER), await table.join()
        whole = publish(LETTER, LARGEST)
        for piece in (whole[:1], whole[1:2], *(whole[at : at + 999] for at in range(2, len(whole), 999))):
            await phone.send(piece)
            await phone.websocket.ping()
        assert await gm.message() == (LETTER, LARGEST, False)


@pytest.mark.parametrize("last", [b"", publish(LETTER, b"unfinished")[:-3]], ids=["idle", "in a packet"])
def test_a_dropped_socket_sends_its_will(play, last):
    @play
    async def _(table):
        gm, phone = await table.join(GONE, LETTER), await table.join(will=GONE)
        await phone.send(last)
        phone.vanish()
        assert await gm.message() == (GONE, b"", False)


def test_a_missed_keepalive_sends_the_will(play, monkeypatch):
    @play
    async def _(table):
        gm = await table.join(GONE)
        monkeypatch.setattr(limits, "KEEPALIVE_SECONDS", 0.01)
        _asleep = await table.join(will=GONE)
        assert await gm.message() == (GONE, b"", False)


def test_a_goodbye_sends_no_will_and_loses_no_last_words(play):
    @play
    async def _(table):
        gm, phone = await table.join(GONE, LETTER), await table.join(will=GONE)
        await phone.send(b"".join(publish(LETTER, bytes([number])) for number in range(20)) + DISCONNECT)
        assert await phone.receive() is None
        await gm.send(publish(LETTER, bytes([20])))
        assert [await gm.message() for _ in range(21)] == [(LETTER, bytes([n]), False) for n in range(21)]


def test_a_returning_client_is_gone_before_it_is_back(play):
    @play
    async def _(table):
        gm, old = await table.join(GONE, LETTER), await table.join(name="phone", will=GONE)
        new = await table.join(UPDATE, name="phone", will=GONE)
        await new.publish(LETTER, b"back")
        assert [(await gm.message())[0] for _ in range(2)] == [GONE, LETTER]
        assert await old.receive() is None
        await gm.publish(UPDATE, b"welcome")
        assert await new.message() == (UPDATE, b"welcome", False)


def test_a_client_that_does_not_read_is_dropped(play, monkeypatch):
    monkeypatch.setattr(limits, "BUFFER_BYTES", 1024 * 1024)

    @play
    async def _(table):
        watcher, gm, _deaf = await table.join(GONE), await table.join(), await table.join(UPDATE, will=GONE)
        for _ in range(100):  # Enough to fill the kernel's buffers too.
            await gm.publish(UPDATE, LARGEST)
        assert await watcher.message() == (GONE, b"", False)


def test_subscriptions_are_limited(play):
    @play
    async def _(table):
        client = await table.join(*map(letter, range(limits.SUBSCRIPTIONS)))
        assert await client.subscribe(UPDATE, letter(0)) == [0x80, 0]


def test_connections_are_limited_and_a_place_is_freed(play):
    @play
    async def _(table):
        clients = [await table.join() for _ in range(limits.RELAY_CONNECTIONS)]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await table.open()
        await clients[0].websocket.close()
        await clients[1].publish(LETTER, b"still here")
        await table.join()


def test_sockets_are_limited(play, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", 2)

    @play
    async def _(table):
        _held = [await table.join(), await table.join()]
        with pytest.raises(aiohttp.ClientConnectionError):
            await table.session.get("/table.json")


def test_a_socket_that_says_nothing_is_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.01)

    async def scene():
        listener = socket.create_server(("127.0.0.1", 0))
        async with asyncio.timeout(60), hosting(tmp_path, str, [listener]):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            assert await reader.read() == b""
            writer.close()

    asyncio.run(scene())


@pytest.mark.parametrize(("limit", "value"), [("RETAINED_MESSAGES", 3), ("RETAINED_BYTES", 35)])
def test_the_oldest_retained_message_makes_way(play, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)

    @play
    async def _(table):
        phone = await table.join()
        for number in (0, 1, 2, 0, 3):
            await phone.publish(letter(number), b"0123456789")
        assert list(table.relay.retained_messages) == [letter(2), letter(0), letter(3)]
        await phone.publish(letter(0), b"")
        assert list(table.relay.retained_messages) == [letter(2), letter(3)]


def test_nothing_is_kept_of_a_client_but_its_retained_message(play):
    @play
    async def _(table):
        phone = await table.join(UPDATE, GONE, name="phone")
        session = weakref.ref(table.relay.sessions["phone"][0])
        await phone.send(packet(0xA2, b"\0\2" + text(UPDATE)) + publish(LETTER, b"kept") + DISCONNECT)
        assert await phone.receive() == (0xB0, b"\0\2")
        assert await phone.receive() is None
        assert not table.relay.sessions
        assert not table.relay.subscriptions
        await (await table.join()).publish(UPDATE, b"the broadcast loop holds the last sender")
        await (await table.join()).publish(UPDATE, b"")
        gc.collect()
        assert session() is None
        assert list(table.relay.retained_messages) == [LETTER]
