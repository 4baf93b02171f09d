"""A character in the fragment of a link, which never reaches a server."""

import base64
import re
import zlib
from dataclasses import dataclass, replace
from urllib.parse import unquote

from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.files import documents, json_text, shorthand
from secondwind.files.errors import Unreadable
from secondwind.files.records import fingerprint

ROUTE = "#/open/"
# A shared table's links: an invitation, and a message that is carried by hand.
TABLE_ROUTES = JOIN, POST = "#/join/", "#/post/"
MOST_UNPACKED = 1_000_000
QR_CAPACITY = 2953
# The longest message that Discord takes.
MESSAGE_CAPACITY = 2000

_TOO_BIG = f"The link holds over {MOST_UNPACKED // 10**6} MB, which no character does."
_DAMAGED = "The link is cut off or damaged. Ask for it again, or for the character's file."


@dataclass(frozen=True)
class Link:
    url: str
    # Whether it holds all of the rules, and not only those that the character uses.
    whole: bool

    @property
    def fits_a_message(self) -> bool:
        return len(self.url) <= MESSAGE_CAPACITY

    @property
    def fits_a_code(self) -> bool:
        return len(self.url.encode()) <= QR_CAPACITY


def link(character: Character, site: str) -> Link:
    """Leaves out the log. Leaves out unused rules only if it then fits a chat message or a QR code."""
    character = character.with_play(log=())
    best = _link(character, site)
    if not (best and best.fits_a_message):
        whole = character.rules.excerpt_of or fingerprint(character.rules)
        short = _link(replace(character, rules=replace(character.excerpt(), excerpt_of=whole)), site)
        best = max(
            filter(None, (best, short)),
            key=lambda each: (each.fits_a_message, each.fits_a_code),
            default=None,
        )
    if best is None:
        raise Refusal(
            f"This character is over {MOST_UNPACKED // 10**6} MB, which no link can hold. Send its file."
        )
    return best


def _link(character: Character, site: str) -> Link | None:
    fields = documents.for_players(character, lean=True)
    fields["rules"] = shorthand.shorten(fields["rules"], character.rules.starter_name)
    data = json_text.write(fields).encode()
    if len(data) > MOST_UNPACKED:
        return None
    return Link(site + ROUTE + to_base64(zlib.compress(data, 9)), whole=not character.rules.excerpt_of)


def is_ours(text: str) -> bool:
    return any(route in text for route in (ROUTE, *TABLE_ROUTES))


def payload_in(text: str, route: str = ROUTE) -> str | None:
    """What follows the route, if `text` holds one of our links and is not a file that merely quotes one."""
    before, route, payload = text.partition(route)
    return _base64_only(payload) if route and "{" not in before else None


def _base64_only(payload: str) -> str:
    """Drops line breaks and quote marks that mail added. Words after the end are ignored by zlib."""
    return re.sub(r"[^A-Za-z0-9_-]", "", unquote(payload))


def to_base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_base64(payload: str) -> bytes:
    bare = _base64_only(payload)
    return base64.urlsafe_b64decode(bare[: len(bare) - (len(bare) % 4 == 1)] + "==")


def inflate(packed: bytes, if_damaged: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(packed, MOST_UNPACKED + 1)
    except zlib.error as error:
        raise Unreadable(if_damaged) from error
    if len(data) > MOST_UNPACKED:
        raise Unreadable(_TOO_BIG)
    if not unpacker.eof:
        raise Unreadable(if_damaged)
    return data


def read(payload: str) -> documents.FileContents:
    if len(payload) > 2 * MOST_UNPACKED:
        raise Unreadable(_TOO_BIG)
    fields = json_text.parse(inflate(from_base64(payload), _DAMAGED))
    if isinstance(fields, dict) and "rules" in fields:
        fields["rules"] = shorthand.expand(fields["rules"])
    return documents.contents_of(fields)
