"""One client's WebSocket: whole packets in, checked against the limits, and amqtt's packets out.

amqtt's own adapters take a packet of any size, and spin if the socket closes in the middle of one.
"""

import asyncio
import contextlib
import struct
from typing import Any

from aiohttp import WSMsgType, web
from amqtt.adapters import BufferReader, ReaderAdapter, WriterAdapter
from amqtt.errors import AMQTTError, MQTTError, NoDataError
from amqtt.mqtt import packet_class
from amqtt.mqtt.packet import PINGRESP, SUBACK, UNSUBACK, MQTTFixedHeader, MQTTPacket

from secondwind.site.table import limits

Packet = MQTTPacket[Any, Any, Any]


class Disconnected(Exception):
    """The client has left, fallen silent or broken a rule."""


class Connection(ReaderAdapter, WriterAdapter):
    def __init__(self, transport: asyncio.Transport) -> None:
        self.socket = web.WebSocketResponse(
            protocols=["mqtt"],
            max_msg_size=limits.BUFFER_BYTES,
            compress=False,  # The payloads are ciphertext.
            timeout=1,
            # Sending never waits, so a slow reader holds nobody up. `_send` drops one that is too slow.
            writer_limit=2**62,
            autoping=False,
        )
        self.handled = asyncio.Event()  # amqtt has finished with the last packet.
        self.finished = asyncio.Event()  # amqtt has forgotten this client.
        self._transport = transport
        self._open = True
        self._incoming = bytearray()
        self._outgoing = b""

    async def receive(self, seconds: float) -> Packet:
        try:
            async with asyncio.timeout(seconds):
                header = await MQTTFixedHeader.from_stream(self)
                if header is None or header.remaining_length > limits.PACKET_BYTES:
                    raise Disconnected
                body = BufferReader(await self.read(header.remaining_length))
            packet: Packet = await packet_class(header).from_stream(body, header)
            packet.to_bytes()  # Text that is not UTF-8 can grow too long to pass on.
        except (TimeoutError, AMQTTError, MQTTError, NoDataError, struct.error) as error:
            raise Disconnected from error
        return packet

    async def read(self, n: int = -1) -> bytes:
        while self._open and len(self._incoming) < n:
            message = await self.socket.receive()
            if message.type is WSMsgType.BINARY:
                self._incoming += message.data
            elif message.type is WSMsgType.PING:
                await self._send(message.data, WSMsgType.PONG)
            elif message.type is not WSMsgType.PONG:
                raise Disconnected
        if not self._open:
            raise Disconnected
        data = bytes(self._incoming[:n])
        del self._incoming[:n]
        return data

    def write(self, data: bytes) -> None:
        self._outgoing += data

    async def drain(self) -> None:
        packet, self._outgoing = self._outgoing, b""
        await self._send(packet, WSMsgType.BINARY)
        if packet[0] >> 4 in (SUBACK, UNSUBACK, PINGRESP):
            self.handled.set()

    async def _send(self, data: bytes, kind: WSMsgType) -> None:
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > limits.BUFFER_BYTES:
            self.drop()
            return
        with contextlib.suppress(ConnectionError):  # `read` will find that it has gone.
            await self.socket.send_frame(data, kind)

    def drop(self) -> None:
        self._open = False
        self._transport.abort()

    async def close(self) -> None:
        self._open = False
        self.handled.set()

    def feed_eof(self) -> None:
        self._open = False

    def get_peer_info(self) -> tuple[str, int]:
        return "table", 0  # amqtt only logs it.

    def get_ssl_info(self) -> None:
        return None
