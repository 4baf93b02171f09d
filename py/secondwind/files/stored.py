"""A character or campaign as storage holds it: with a summary at its front, and its rules kept elsewhere.

`rules` is a fingerprint. For an NPC it can be its campaign's key, so that a change of rules writes one
record however many NPCs there are.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from secondwind.core.character import Character
from secondwind.files import json_text, records
from secondwind.files.errors import Unreadable
from secondwind.files.header import PREFIX, SUMMARY, VERSION, Fields, open_document, with_header
from secondwind.files.keys import CAMPAIGN, DELETED
from secondwind.files.records import ITEM_KINDS, FindRules, Item

_CURRENT_HEADERS = tuple(
    f'{{"format":"{PREFIX}{kind}","version":{VERSION},' for kind in (*ITEM_KINDS, "rules")
)
_decoder = json.JSONDecoder()


class Summary(NamedTuple):
    """Enough to list, find and seat a record by. Parsing 500 whole records would slow the start."""

    name: str = ""
    table: str = ""
    npc: bool = False
    rules: str = ""
    edition: int = 0

    @property
    def follows_campaign(self) -> bool:
        return self.rules.startswith(CAMPAIGN)


def to_text(fields: Fields) -> str:
    """The text to store for a document of the current version."""
    summary = {name: value for name, value in _summary_of(fields)._asdict().items() if value}
    opening = {"format": fields["format"], "version": fields["version"], SUMMARY: summary}
    return json_text.escape_unicode(json_text.write(opening | fields))


def from_text(text: str) -> Fields:
    """The whole document of a readable record, in today's version."""
    return with_header(*open_document(json.loads(text), *ITEM_KINDS, "rules"))


def is_current(text: str) -> bool:
    return text.startswith(_CURRENT_HEADERS)


def summary_in(text: str) -> Summary:
    """It never fails. Of a record that is damaged or too new, it gives what can be made out."""
    with suppress(ValueError, AttributeError, RecursionError):
        if is_current(text):
            return _summary_from(_value_after(text, SUMMARY))
    with suppress(Unreadable, TypeError, AttributeError):
        return _summary_of(json_text.parse(text))
    with suppress(ValueError, RecursionError):
        return _summary_from({"name": _value_after(text, "name")})
    return Summary()


def campaign_summary(rules: str, texts: Mapping[str, str]) -> Summary:
    """The summary of the campaign with this key, even if it is damaged or has been deleted."""
    if rules in texts:
        return summary_in(texts[rules])
    deleted = (key for key in texts if key.startswith(DELETED) and key.endswith(rules))
    for key in sorted(deleted, reverse=True):
        with suppress(ValueError, LookupError, TypeError):
            return summary_in(json.loads(texts[key])["record"])
    return Summary()


def read_item(data: object, texts: Mapping[str, str], find_rules: FindRules) -> Item:
    if not (isinstance(data, dict) and _summary_of(data).follows_campaign):
        return records.read_item(data, find_rules)
    campaign = campaign_summary(data["rules"], texts)
    item = records.read_item(data | {"rules": campaign.rules, "edition": campaign.edition}, find_rules)
    # The rules may have changed since it was written.
    return item.fitted_to_sheet() if isinstance(item, Character) else item


def _summary_of(fields: Fields) -> Summary:
    seat = fields.get("seat")
    return _summary_from(fields | {"table": seat.get("table") if isinstance(seat, dict) else ""})


def _summary_from(found: Fields) -> Summary:
    usual = Summary._field_defaults
    return Summary(**{name: found[name] for name in usual if type(found.get(name)) is type(usual[name])})


def _value_after(text: str, name: str) -> Any:
    return _decoder.raw_decode(text, text.index(f'"{name}":') + len(name) + 3)[0]
