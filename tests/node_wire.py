"""The app's `Wire` as it ships: wire.js under Node, with real sockets and a clock that the test moves."""

import json
import subprocess
from collections import deque
from pathlib import Path
from queue import Queue
from threading import Thread

from secondwind.app.ports import UnsoundKey
from secondwind.sync.protocol.relays import MOST_PAYLOAD

_PATIENCE_S = 30


class NodeWire:
    """One serves all the devices of a test."""

    def __init__(self, folder):
        command = ["node", str(Path(__file__).with_suffix(".mjs")), str(folder / "wire.mjs")]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._said, self._reports, self.lines = Queue(), deque(), {}
        Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for line in self._node.stdout:
            self._said.put(json.loads(line))

    def stop(self):
        self._node.stdin.close()
        self._node.wait(_PATIENCE_S)
        self._node.stdout.close()

    def load(self, site):
        """As a new page from that address would."""
        for line in list(self.lines.values()):
            line.close()
        self.call("start", site)

    def call(self, *call):
        print(json.dumps(call), file=self._node.stdin, flush=True)
        while "result" not in (said := self._said.get(timeout=_PATIENCE_S)):
            self._reports.append(said)
        return said["result"]

    def until(self, done, between=lambda: None):
        """Passes on what the connections report, one thing at a time."""
        between()
        while not done():
            said = self._reports.popleft() if self._reports else self._said.get(timeout=_PATIENCE_S)
            if line := self.lines.get(said["line"]):
                details = said["details"]
                if said["name"] == "received":
                    details[1] = bytes.fromhex(details[1])
                getattr(line.listener, said["name"])(*details)
                between()

    @property
    def table_site(self):
        return self.call("tableSite")

    def public_key(self, secret):
        return self._crypto("publicKey", secret)

    def shared_key(self, secret, other):
        return self._crypto("sharedKey", secret, other)

    def seal(self, plain, secret, other):
        if box := self._crypto("seal", plain, secret, other):
            return box
        raise UnsoundKey

    def open(self, box, secret, other):
        return self._crypto("open", box, secret, other)

    def connect(self, address, topics, will, listener):
        number = self.call("connect", address, list(topics), will, MOST_PAYLOAD)
        self.lines[number] = NodeLine(self, number, listener)
        return self.lines[number]

    def _crypto(self, name, *terms):
        result = self.call("crypto", name, *(each.hex() for each in terms))
        return None if result is None else bytes.fromhex(result)


class NodeLine:
    def __init__(self, wire, number, listener):
        self._wire, self._number, self.listener = wire, number, listener

    def publish(self, topic, data, *, retain):
        self._wire.call("publish", self._number, topic, data.hex(), retain)

    def close(self):
        self._wire.call("close", self._number)
        del self._wire.lines[self._number]
