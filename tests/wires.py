"""The app's `Wire` without a browser: libsodium's box, and relays that deliver only when a test says so."""

from collections import defaultdict
from fnmatch import fnmatchcase
from functools import lru_cache

from nacl.bindings import crypto_scalarmult
from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from secondwind.app.ports import UnsoundKey

ORDER = 2**252 + 27742317777372353535851937790883648493
_MINUS_ONE = (5 * ORDER - 1).to_bytes(32, "little")


@lru_cache(maxsize=256)
def _box(secret, other):
    """None for the keys that wire.js refuses, which are more than libsodium would."""
    try:
        sound = len(other) == 32 and crypto_scalarmult(_MINUS_ONE, other) == other
    except CryptoError:
        return None
    return Box(PrivateKey(secret), PublicKey(other)) if sound else None


class FakeWire:
    table_site = ""

    def __init__(self, relays=None):
        """`relays` are by address, and shared with the other devices of a test."""
        self.relays, self.lines = defaultdict(Relay) if relays is None else relays, []

    def public_key(self, secret):
        return bytes(PrivateKey(secret).public_key)

    def shared_key(self, secret, other):
        box = _box(secret, other)
        return box and box.shared_key()

    def seal(self, plain, secret, other):
        if box := _box(secret, other):
            return bytes(box.encrypt(plain))
        raise UnsoundKey

    def open(self, box, secret, other):
        try:
            return _box(secret, other) and _box(secret, other).decrypt(box)
        except CryptoError:
            return None

    def connect(self, address, topics, will, listener):
        self.lines.append(line := FakeLine(self, self.relays[address], topics, will, listener))
        return line


class Relay:
    def __init__(self):
        # `carried` and `pulses` are all that a curious relay could have kept.
        self.lines, self.retained, self.carried, self.pulses = [], {}, [], []

    def publish(self, topic, data, *, retain=True):
        if data:
            (self.pulses if "here/" in topic else self.carried).append((topic, data))
        if retain and data:
            self.retained[topic] = data
        elif retain:
            self.retained.pop(topic, None)
        for line in self.lines:
            line.inbox += [(topic, data, False)] * line.wants(topic)

    def restart(self):
        lines, self.lines, self.retained = self.lines, [], {}
        for line in lines:
            line.inbox.clear()
            line.listener.lost("unreachable")


class FakeLine:
    def __init__(self, wire, relay, topics, will, listener):
        self.wire, self.relay, self.topics, self.will, self.listener = wire, relay, topics, will, listener
        self.inbox = []

    @property
    def up(self):
        return self in self.relay.lines

    def wants(self, topic):
        return any(fnmatchcase(topic, each.replace("+", "*")) for each in self.topics)

    def dial(self):
        if not self.up:
            self.relay.lines.append(self)
            self.inbox = [
                (topic, data, True) for topic, data in self.relay.retained.items() if self.wants(topic)
            ]
            self.listener.connected()

    def cut(self):
        if self.up:
            self.relay.lines.remove(self)
            self.inbox.clear()
            self.relay.publish(self.will, b".", retain=False)
            self.listener.lost("unreachable")

    def publish(self, topic, data, *, retain=True):
        if self.up:
            self.relay.publish(topic, data, retain=retain)

    def close(self):
        self.cut()
        self.wire.lines.remove(self)
