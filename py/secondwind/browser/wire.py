"""`assets/boot/table/wire.js` as the app's `Wire`."""

from collections.abc import Sequence
from typing import Any

from pyodide.ffi import create_proxy, to_js

from secondwind.app.ports import Listener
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

    def seal(self, plain: bytes, secret: bytes, other: bytes) -> bytes:
        return bytes(self._wire.seal(*map(to_js, (plain, secret, other))).to_bytes())

    def open(self, box: bytes, secret: bytes, other: bytes) -> bytes | None:
        plain = self._wire.open(*map(to_js, (box, secret, other)))
        return None if plain is None else bytes(plain.to_bytes())

    def connect(self, address: str, topics: Sequence[str], will: str, listener: Listener) -> BrowserLine:
        return BrowserLine(self._wire, address, topics, will, listener)
