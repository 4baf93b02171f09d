"""`assets/boot/table/wire.js` as the app's `Wire`."""

from collections.abc import Sequence
from typing import Any

from pyodide.ffi import create_proxy, to_js

from secondwind.app.ports import Listener, UnsoundKey
from secondwind.files.post.packing import MOST_SEALED

# What a post adds to its one box.
_WRAPPING = 64


class BrowserLine:
    def __init__(self, wire: Any, address: str, topics: Sequence[str], will: str, listener: Listener) -> None:
        def report(name: str, topic: str = "", data: Any = None, retained: bool = False) -> None:
            if name == "received":
                listener.received(topic, data.to_bytes(), retained)
            else:
                getattr(listener, name)()

        self._report = create_proxy(report)
        self._line = wire.connect(address, to_js(list(topics)), will, MOST_SEALED + _WRAPPING, self._report)

    def publish(self, topic: str, data: bytes) -> None:
        self._line.publish(topic, to_js(data))

    def close(self) -> None:
        self._line.close()
        self._report.destroy()


class BrowserWire:
    def __init__(self, wire: Any) -> None:
        self._wire = wire
        self.table_site: str = wire.tableSite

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

    def connect(self, address: str, topics: Sequence[str], will: str, listener: Listener) -> BrowserLine:
        return BrowserLine(self._wire, address, topics, will, listener)


def _call(function: Any, *arguments: bytes) -> bytes | None:
    result = function(*map(to_js, arguments))
    return None if result is None else bytes(result.to_bytes())
