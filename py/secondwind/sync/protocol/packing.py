"""A message as compressed bytes, and the packet that holds encrypted messages for sending."""

import hashlib
import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from secondwind.core.campaign import Campaign
from secondwind.core.refusal import Refusal
from secondwind.files import codec, documents, json_text, links, shorthand
from secondwind.files.errors import Unreadable
from secondwind.files.header import VERSION, Fields, open_document, with_header
from secondwind.files.records import digest, fingerprint
from secondwind.sync.protocol.messages import Invitation, Letter, Update

M = TypeVar("M", Invitation, Letter, Update)

# The most bytes of one encrypted message.
MOST_SEALED = 256 * 1024
MOST_DEVICES = 32
TOO_LONG = "That is more than a table can send. Shorten the longest notes, or send files."
DAMAGED = "It is cut off or damaged. Ask for it again."

_HEAD, _PART = struct.Struct("!c8sB"), struct.Struct("!32sI")
_MARKS = {"letter": b"L", "update": b"U"}


class OtherRelease(Unreadable):
    """The two devices run releases that cannot talk. The message says which of them must update."""


def packed(message: Invitation | Letter | Update) -> bytes:
    fields = with_header(type(message).__name__.lower(), codec.write(message, lean=True))
    data = json_text.write(fields).encode()
    if len(data) > links.MOST_UNPACKED and not isinstance(message, Invitation):
        raise Refusal(TOO_LONG)
    return zlib.compress(data)


def unpacked(data: bytes, kind: type[M]) -> M:
    parsed = json_text.parse(links.inflate(data, DAMAGED))
    version = parsed.get("version") if isinstance(parsed, dict) else None
    if kind is not Invitation and isinstance(version, int) and version != VERSION:
        who = "The GM's device" if kind is Update else "A player's device"
        age, where = ("an older", "there") if version < VERSION else ("a newer", "here")
        raise OtherRelease(f"{who} has {age} Second Wind. Update the app {where}, and no move will be lost.")
    _, fields = open_document(parsed, kind.__name__.lower())
    return codec.read(fields, kind)


def between(gm: str, phone: str) -> str:
    return hashlib.sha256(bytes.fromhex(gm + phone)).hexdigest()[:32]


def campaign_fields(campaign: Campaign) -> Fields:
    fields = documents.for_players(campaign, lean=True)
    # A phone takes the rules whole, so it has no use for the history of single entries.
    history = {part: marks for part, marks in fields["history"].items() if "/" not in part}
    return fields | {
        "rules": shorthand.shorten(fields["rules"], campaign.rules.starter_name),
        "history": history,
    }


def campaign_hash(campaign: Campaign) -> str:
    """It differs whenever a phone needs those fields again."""
    rules = fingerprint(campaign.rules)
    return digest([rules, campaign.blazon]) if campaign.blazon else rules


def campaign_in(fields: Mapping[str, object]) -> Campaign:
    rules = fields.get("rules")
    whole = {**fields, "rules": shorthand.expand(dict(rules) if isinstance(rules, dict) else rules)}
    match documents.contents_of(whole).items:
        case [Campaign() as campaign]:
            return campaign
    raise Unreadable(DAMAGED)


def room_of(key: str) -> str:
    """What a relay knows a table by. The GM's key itself is only for those whom she invites."""
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()[:16]


@dataclass(frozen=True)
class Packet:
    """`boxes` are encrypted messages, each under the public key of the phone that it is from or for."""

    kind: Literal["letter", "update"]
    room: str
    boxes: Mapping[str, bytes]

    def __bytes__(self) -> bytes:
        parts = (_PART.pack(bytes.fromhex(key), len(box)) + box for key, box in self.boxes.items())
        return _HEAD.pack(_MARKS[self.kind], bytes.fromhex(self.room), len(self.boxes)) + b"".join(parts)


def packet_in(data: bytes) -> Packet:
    """Whatever follows its end is ignored, such as the words after a link."""
    try:
        mark, room, number = _HEAD.unpack_from(data)
        boxes, start = {}, _HEAD.size
        for _ in range(number):
            key, size = _PART.unpack_from(data, start)
            start += _PART.size + size
            if size > MOST_SEALED or start > len(data):
                raise Unreadable(DAMAGED)
            boxes[key.hex()] = data[start - size : start]
    except struct.error as error:
        raise Unreadable(DAMAGED) from error
    if mark not in _MARKS.values() or not 0 < number <= (1 if mark == b"L" else MOST_DEVICES):
        raise Unreadable(DAMAGED)
    return Packet("letter" if mark == b"L" else "update", room.hex(), boxes)
