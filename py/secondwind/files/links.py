"""A character in the fragment of a link, which never reaches a server."""

import base64
import re
import zlib
from dataclasses import replace

from secondwind.files import documents, json_text
from secondwind.files.errors import Unreadable
from secondwind.files.records import fingerprint
from secondwind.rules.character import Character
from secondwind.rules.record import slug

ROUTE = "#/open/"
MOST_UNPACKED = 1_000_000
QR_CAPACITY = 2953

_DAMAGED = "The link is cut off or damaged. Ask for it again, or for the character's file."


def link(character: Character, site: str) -> str:
    """It leaves out the log, and whatever the character does not use of its rules."""
    rules = character.excerpt()
    if rules != character.rules:
        rules = replace(rules, excerpt_of=character.rules.excerpt_of or fingerprint(character.rules))
    fields = documents.for_players(replace(character.playing(log=()), rules=rules), lean=True)
    fields["rules"] = {key: _without_plain_ids(each) for key, each in fields["rules"].items()}
    packed = zlib.compress(json_text.write(fields).encode(), 9)
    return site + ROUTE + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _without_plain_ids(shelf: object) -> object:
    """A catalogue entry's id is worked out from its name, unless it has been renamed."""
    if not isinstance(shelf, list) or not all(isinstance(entry, dict) for entry in shelf):
        return shelf
    return [
        {k: v for k, v in entry.items() if (k, v) != ("id", slug(str(entry.get("name"))))} for entry in shelf
    ]


def payload_in(text: str) -> str | None:
    """What follows the route, if `text` is one of our links. Mail may have wrapped it."""
    before, route, payload = text.partition(ROUTE)
    return re.sub(r"\s", "", payload) if route and "{" not in before else None


def read(payload: str) -> documents.Parcel:
    too_big = Unreadable(f"The link holds over {MOST_UNPACKED // 10**6} MB, which no character does.")
    if len(payload) > 2 * MOST_UNPACKED:
        raise too_big
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(payload + "=="), MOST_UNPACKED + 1)
    except (ValueError, zlib.error) as error:
        raise Unreadable(_DAMAGED) from error
    if len(data) > MOST_UNPACKED:
        raise too_big
    if not unpacker.eof:
        raise Unreadable(_DAMAGED)
    return documents.read(data)
