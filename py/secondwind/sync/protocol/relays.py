"""The addresses of relays: MQTT brokers that speak WebSocket."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing
from secondwind.files import starter
from secondwind.sync.protocol.messages import MOST_RELAYS
from secondwind.sync.protocol.packing import MOST_SEALED

# Stands for the relay of the `secondwind table` that served the page, whose address differs by device.
LAPTOP = "laptop"
LAPTOP_PATH = "/relay"
# One encrypted message, and a packet's headers.
MOST_PAYLOAD = MOST_SEALED + 64

# Strict, since the part before the path goes into the page's Content-Security-Policy.
_ADDRESS = re.compile(
    r"wss?://([\w.~%-]+(:[\w.~%-]*)?@)?[a-z0-9][a-z0-9.-]*(:\d{1,5})?(/[\w./~%-]*)?", re.IGNORECASE | re.ASCII
)
_THIS_DEVICE = ("127.0.0.1", "localhost")
# Older tables and invitations name it. It is offered for trying MQTT out, and not for an app's traffic.
_DROPPED = "broker.hivemq.com"


def public() -> tuple[str, ...]:
    return tuple(starter.content("relays"))


def still_used(relays: Iterable[str]) -> tuple[str, ...]:
    return tuple(each for each in relays if not (_is_sound(each) and urlsplit(each).hostname == _DROPPED))


def typed(text: str, site: str) -> tuple[str, ...]:
    """One or more, with wss:// understood."""
    words = text.replace(",", " ").split()
    relays = tuple(dict.fromkeys(each if "://" in each else f"wss://{each}" for each in words))
    if not 0 < len(relays) <= MOST_RELAYS:
        raise Refusal(f"Type the address of a relay, or of up to {MOST_RELAYS}.")
    for relay in relays:
        if not _is_sound(relay):
            raise Refusal(f"“{relay[:60]}” is not a relay's address, such as wss://example.org:8084/mqtt.")
        if not still_used([relay]):
            raise Refusal(f"{_DROPPED} is only for trials. Choose another relay.")
        if not address_of(relay, site):
            raise Refusal("A page that came by HTTPS can reach only a relay whose address begins wss://.")
    return relays


def address_of(relay: str, site: str) -> str:
    """Where a page that came from `site` connects. It is "" if that page cannot."""
    if relay == LAPTOP:
        return f"ws://{urlsplit(site).netloc}{LAPTOP_PATH}" if site.startswith("http:") else ""
    if not (_is_sound(relay) and still_used([relay])):
        return ""
    parts = urlsplit(relay)
    mixed = site.startswith("https:") and parts.scheme == "ws" and parts.hostname not in _THIS_DEVICE
    return "" if mixed else parts.geturl()


def origin_of(address: str) -> str:
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def names(relays: Iterable[str]) -> str:
    return listing("the GM's laptop" if each == LAPTOP else urlsplit(each).hostname or "" for each in relays)


def _is_sound(relay: str) -> bool:
    found = _ADDRESS.fullmatch(relay)
    return bool(found and len(relay) <= 200 and int((found[3] or ":1")[1:]) < 2**16)
