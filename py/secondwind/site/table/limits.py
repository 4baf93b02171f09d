"""The limits of `secondwind table`. A full table is a GM and 16 phones, with messages of 1 to 10 KB."""

from secondwind.sync.protocol.relays import MOST_PAYLOAD

_MIB = 1024 * 1024

SOCKETS = 200  # A browser opens up to six while it loads. macOS allows a process 256 files.
RELAY_CONNECTIONS = 64
SUBSCRIPTIONS = 64  # For each connection.

PAYLOAD_BYTES = MOST_PAYLOAD
PACKET_BYTES = PAYLOAD_BYTES + 64  # With its topic.
# For each connection, each way: room for the largest message of every player at once.
BUFFER_BYTES = 5 * _MIB

RETAINED_MESSAGES = 1024
RETAINED_BYTES = 16 * _MIB

IDLE_SECONDS = 15  # Before a request, or before CONNECT.
KEEPALIVE_SECONDS = 90  # For a client that asks for longer, or for none.
