"""An invitation or a packet as a link, as a file, and as a series of QR codes."""

import re
import zlib
from dataclasses import dataclass, field, replace

from secondwind.core.campaign import Campaign
from secondwind.files import json_text, links, starter
from secondwind.files.errors import Unreadable
from secondwind.files.header import with_header
from secondwind.files.records import fingerprint
from secondwind.sync.protocol import packing
from secondwind.sync.protocol.messages import Invitation
from secondwind.sync.protocol.packing import DAMAGED, Packet

# A denser code is hard for one phone to read off another.
PIECE = 700
MOST_PIECES = 40
# An invitation is always one code, so that any camera app opens it.
_ONE_CODE = 1200
_LONGEST = 2 * packing.MOST_DEVICES * packing.MOST_SEALED
A_PIECE = re.compile(r"([0-9a-f]{8})\.(\d{1,2})\.(\d{1,2})\.([\w-]*)")


def invitation_address(
    campaign: Campaign, key: str, relays: tuple[str, ...], secret: str, *, whole: bool = False
) -> str:
    """Unless it must be `whole`, rules that would not fit one code are left for the first update."""

    def address(sent: Campaign) -> str:
        invitation = Invitation(packing.campaign_fields(sent), key, relays, secret)
        return links.JOIN + links.to_base64(packing.packed(invitation))

    if len(full := address(campaign)) <= _ONE_CODE or whole:
        return full
    rules = campaign.rules
    stand_in = replace(
        starter.rules(campaign.game), campaign=campaign.id, name=rules.name, excerpt_of=fingerprint(rules)
    )
    return address(replace(campaign, rules=stand_in, edition=0, history={}))


def invitation_in(payload: str) -> tuple[Invitation, Campaign]:
    invitation = packing.unpacked(_bytes_in(payload), Invitation)
    if not invitation.key:
        raise Unreadable(DAMAGED)
    return invitation, packing.campaign_in(invitation.campaign)


def packet_address(post: Packet) -> str:
    return links.POST + links.to_base64(bytes(post))


def packet_in(payload: str) -> Packet:
    return packing.packet_in(_bytes_in(payload))


def as_a_file(address: str) -> str:
    return json_text.write(with_header("post", {"link": address}), readable=True) + "\n"


def in_pieces(address: str) -> list[str]:
    """The address for each code. There are none if it would take too many."""
    payload = address.removeprefix(links.POST)
    if payload == address or len(payload) <= PIECE:
        return [address]
    number = -(-len(payload) // PIECE)
    size, series = -(-len(payload) // number), _series(payload)
    pieces = (payload[start : start + size] for start in range(0, len(payload), size))
    addresses = [f"{links.POST}{series}.{index}.{number}.{each}" for index, each in enumerate(pieces, 1)]
    return addresses if number <= MOST_PIECES else []


@dataclass
class Pieces:
    """The codes of one series that have been scanned so far, in any order."""

    series: str = ""
    wanted: int = 0
    found: dict[int, str] = field(default_factory=dict)

    def add(self, payload: str) -> str | None:
        """The whole payload, once this completes it. A code of another series starts again."""
        piece = A_PIECE.match(payload)
        if piece is None:
            return payload
        if (piece[1], int(piece[3])) != (self.series, self.wanted):
            self.series, self.wanted, self.found = piece[1], int(piece[3]), {}
        self.found[int(piece[2])] = piece[4]
        if len(self.found) < self.wanted:
            return None
        whole, series = "".join(text for _, text in sorted(self.found.items())), self.series
        self.series, self.wanted, self.found = "", 0, {}
        if _series(whole) != series:
            raise Unreadable(DAMAGED)
        return whole


def _series(payload: str) -> str:
    return f"{zlib.crc32(payload.encode()):08x}"


def _bytes_in(payload: str) -> bytes:
    if len(payload) > _LONGEST:
        raise Unreadable("It is longer than anything that a table sends.")
    return links.from_base64(payload)
