"""`assets/boot/table/wire.js` as the app's `Wire`."""

from collections.abc import Sequence
from typing import Any

from pyodide.ffi import create_proxy, to_js

from secondwind.app.ports import Listener, UnsoundKey
from secondwind.sync.protocol.relays import MOST_PAYLOAD


class BrowserConnection:
    def __init__(self, wire: Any, address: str, topics: Sequence[str], will: str, listener: Listener) -> None:
        def report(name: str, *details: Any) -> None:
            if name == "received":
                topic, data, retained = details
                listener.received(topic, data.to_bytes(), retained)
            else:
                getattr(listener, name)(*details)

        self._report = create_proxy(report)
        self._line = wire.connect(address, to_js(list(topics)), will, MOST_PAYLOAD, self._report)

    def publish(self, topic: str, data: bytes, *, retain: bool) -> None:
        self._line.publish(topic, to_js(data), retain)

    def close(self) -> None:
        self._line.close()
        self._report.destroy()


class BrowserWire:
    def __init__(self, wire: Any) -> None:
        self._wire = wire

    @property
    def table_site(self) -> str:
        return str(self._wire.tableSite())

    def public_key(self, secret: bytes) -> bytes:
        return bytes(self._wire.publicKey(to_js(secret)).to_bytes())

    def shared_key(self, secret: bytes, other: bytes) -> bytes | None:
        return _call(self._wire.sharedKey, secret, other)

    def seal(self, plain: bytes, secret: bytes, other: bytes) -> bytes:
        if box := _call(self._wire.seal, plain, secret, other):
            return box
        raise UnsoundKey

    def open(self, box: bytes, secret: bytes, other: bytes) -> bytes | None:
        return _call(self._wire.open, box, secret, other)

    def connect(
        self, address: str, topics: Sequence[str], will: str, listener: Listener
    ) -> BrowserConnection:
        return BrowserConnection(self._wire, address, topics, will, listener)


def _call(function: Any, *arguments: bytes) -> bytes | None:
    result = function(*map(to_js, arguments))
    return None if result is None else bytes(result.to_bytes())
