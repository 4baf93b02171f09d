"""amqtt's broker, restricted to the app's topics and the limits.

Some of the overrides are of private methods, which is why pyproject.toml keeps amqtt to one minor version.
"""

import asyncio
import contextlib
import re
from typing import Any

from amqtt.adapters import StreamReaderAdapter
from amqtt.broker import Broker
from amqtt.contexts import Action, BrokerConfig, ListenerConfig, ListenerType
from amqtt.mqtt.connect import ConnectPacket
from amqtt.mqtt.disconnect import DisconnectPacket
from amqtt.mqtt.pingreq import PingReqPacket
from amqtt.mqtt.protocol.broker_handler import BrokerProtocolHandler
from amqtt.mqtt.publish import PublishPacket
from amqtt.mqtt.subscribe import SubscribePacket
from amqtt.mqtt.unsubscribe import UnsubscribePacket
from amqtt.session import Session

from secondwind.site.table import limits
from secondwind.site.table.connection import Connection, Disconnected, Packet

_REFUSED = 0x80
# The app's topics, which are all that the relay carries.
_ID = "[0-9a-f]{16}"
_TOPIC = re.compile(rf"second-wind/{_ID}/((letter|update|here|gm-here|gone)/{_ID}|gone/gm)")
_WILDCARD = re.compile(rf"second-wind/{_ID}/(letter|here|gone)/\+")


def _may_publish(topic: str | None) -> bool:
    return bool(_TOPIC.fullmatch(topic or ""))


def _may_subscribe(topic: str) -> bool:
    return _may_publish(topic) or bool(_WILDCARD.fullmatch(topic))


def _may_connect(packet: ConnectPacket) -> bool:
    plain_will = _may_publish(packet.will_topic) and not packet.will_qos and not packet.will_retain_flag
    return packet.clean_session_flag and (plain_will or not packet.will_flag)


def _may_send(packet: Packet) -> bool:
    if isinstance(packet, PublishPacket):
        fits = len(packet.data or b"") <= limits.PAYLOAD_BYTES
        return fits and _may_publish(packet.topic_name) and not packet.qos and not packet.dup_flag
    return isinstance(packet, SubscribePacket | UnsubscribePacket | PingReqPacket | DisconnectPacket)


class Relay(Broker):
    def __init__(self) -> None:
        listeners = {"default": ListenerConfig(ListenerType.EXTERNAL)}
        super().__init__(BrokerConfig(listeners=listeners, plugins={}))
        self._broadcast_queue = asyncio.Queue(limits.RELAY_CONNECTIONS)  # When full, publishers wait.
        self._connections: dict[str, Connection] = {}

    async def serve(self, connection: Connection) -> None:
        """Returns when the client has gone, and nothing is left of it but its retained messages."""
        with contextlib.suppress(Disconnected):
            connect = await connection.receive(limits.IDLE_SECONDS)
            if not (isinstance(connect, ConnectPacket) and connect.client_id and _may_connect(connect)):
                return
            # amqtt would leave a returning client's old connection open, to send its will later.
            while old := self._connections.get(connect.client_id):
                old.drop()
                await old.finished.wait()
            self._connections[connect.client_id] = connection
            try:
                await self._run_session(connection, connect)
            finally:
                await self._cleanup_session(connect.client_id)
                del self._connections[connect.client_id]
                connection.finished.set()

    async def _run_session(self, connection: Connection, connect: ConnectPacket) -> None:
        # amqtt notices a missed keepalive but does nothing, so a sleeping phone would never be gone.
        silence = 1.5 * min(connect.keep_alive or limits.KEEPALIVE_SECONDS, limits.KEEPALIVE_SECONDS)
        connect.keep_alive = 0
        stream = asyncio.StreamReader()
        session = asyncio.create_task(
            self.external_connected(StreamReaderAdapter(stream), connection, "default")
        )
        session.add_done_callback(lambda _: connection.handled.set())
        packet: Packet = connect
        try:
            while True:
                # One at a time: amqtt queues without limit, and discards its queue when the client leaves.
                connection.handled.clear()
                stream.feed_data(packet.to_bytes())
                await connection.handled.wait()
                packet = await connection.receive(silence)
                if session.done() or not _may_send(packet):
                    return
        finally:
            stream.feed_eof()
            await session

    async def _client_message_loop(self, client_session: Session, handler: BrokerProtocolHandler) -> None:
        self._handled(client_session)
        await super()._client_message_loop(client_session, handler)

    async def _handle_message_delivery(
        self, client_session: Session, handler: BrokerProtocolHandler, wait_deliver: asyncio.Future[Any]
    ) -> bool:
        carry_on = await super()._handle_message_delivery(client_session, handler, wait_deliver)
        self._handled(client_session)
        return carry_on

    def _handled(self, session: Session) -> None:
        self._connections[session.client_id or ""].handled.set()

    async def _authenticate(self, session: Session, _: ListenerConfig) -> bool:
        """There are no accounts."""
        return True

    async def _topic_filtering(self, session: Session, topic: str, action: Action) -> bool:
        # Not a plugin: awaiting one lets the subscriptions change under a broadcast, which is then lost.
        return _may_subscribe(topic)

    async def _session_monitor(self) -> None:
        """`serve` forgets each session as it ends, so there is nothing to poll for."""

    def _filters(self, session: Session) -> set[str]:
        return {topic for topic, held in self.subscriptions.items() if (session, 0) in held}

    async def add_subscription(self, subscription: tuple[str, int], session: Session) -> int:
        topic, _ = subscription
        if not _may_subscribe(topic) or len(self._filters(session) | {topic}) > limits.SUBSCRIPTIONS:
            return _REFUSED
        return await super().add_subscription((topic, 0), session)

    async def _handle_unsubscription(
        self, client_session: Session, handler: BrokerProtocolHandler, unsubscribe_waiter: asyncio.Future[Any]
    ) -> None:
        await super()._handle_unsubscription(client_session, handler, unsubscribe_waiter)
        # amqtt keeps a filter that nobody holds.
        for topic in [topic for topic, held in self.subscriptions.items() if not held]:
            del self.subscriptions[topic]

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        # amqtt calls this for every client's filters when anyone connects, which would leak every room.
        topic, _ = subscription
        if (session, 0) in self.subscriptions.get(topic, ()):
            await super()._publish_retained_messages_for_subscription((topic, 0), session)

    async def retain_message(
        self,
        source_session: Session | None,
        topic_name: str | None,
        data: bytes | bytearray | None,
        qos: int | None = None,
    ) -> None:
        kept = self.retained_messages
        kept.pop(topic_name or "", None)  # A replaced message becomes the newest.
        await super().retain_message(None, topic_name, data, qos)  # A session would be kept alive by it.
        size = sum(len(message.data) for message in kept.values())
        while len(kept) > limits.RETAINED_MESSAGES or size > limits.RETAINED_BYTES:
            size -= len(kept.pop(next(iter(kept))).data)
