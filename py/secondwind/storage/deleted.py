"""Recently deleted: whole records, and the versions from before something in them was removed."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from secondwind.core import parts
from secondwind.core.character import Character
from secondwind.core.record import Record
from secondwind.core.rule_set import Entry
from secondwind.core.text.excerpts import shared_ends
from secondwind.files import json_text
from secondwind.files.header import SUMMARY, Fields, with_header
from secondwind.files.keys import CAMPAIGN, DELETED, RULES, mentions_rules, orphaned, owner_of
from secondwind.files.records import Item
from secondwind.storage import patches

DAYS_KEPT = 30
SECONDS_KEPT = DAYS_KEPT * 24 * 60 * 60
# For each part of a record. There is a limit as each version of a campaign keeps a whole rule set stored.
MOST_VERSIONS = 20
# Losing more characters than this at one stroke is a deletion, and not an edit.
MUCH_TEXT = 20
# A character's rules are a copy of its campaign's, and the rest of these change with every move.
_NOT_KEPT = (
    "rules",
    parts.TRACKS,
    parts.LOG,
    "play.fudge_points",
    "play.item_points",
    "review.background",
    "review.sheet",
    "seat",
)


@dataclass
class NoRoomToKeep(Exception):
    """Nothing was done, as the user must be asked first."""

    # The names of what would be deleted.
    going: str
    with_a_campaign: bool = False


@dataclass(frozen=True)
class Deleted:
    """`record` is the text that was stored at the key `home`. With `parts`, only those lost something."""

    when: int
    # The storage's revision, which the entries of one action share.
    revision: int
    home: str
    why: str
    record: str
    parts: tuple[str, ...] = ()
    # The fields that took the place of the record's own. None is one that was left out.
    replaced_by: Fields = field(default_factory=dict)
    # Above 0 for a version that an import did not choose, of which one record may have several.
    number: int = 0

    @property
    def record_after(self) -> str:
        return json_text.write(patches.apply(patches.setting(self.replaced_by), json.loads(self.record)))

    @property
    def action(self) -> str:
        return f"{self.when:012}-{self.revision:09}" + f"-{self.number}" * bool(self.number)

    @property
    def key(self) -> str:
        """Keys sort from the oldest."""
        return f"{DELETED}{self.action}:{self.home}"

    @property
    def text(self) -> str:
        return json_text.write(with_header("deleted", vars(self)))

    def expired(self, now: int) -> bool:
        return now - self.when > SECONDS_KEPT


def entries(texts: Mapping[str, str]) -> Iterator[Deleted]:
    """Newest first, the expired too. One that is damaged is passed over, until its room is needed."""
    for key in sorted((key for key in texts if key.startswith(DELETED)), reverse=True):
        with suppress(ValueError, LookupError, TypeError):
            data = json.loads(texts[key])
            when, revision = int(data["when"]), int(data["revision"])
            what = data["record"], tuple(data["parts"]), dict(data.get("replaced_by", {}))
            entry = Deleted(when, revision, data["home"], data["why"], *what, int(data.get("number", 0)))
            if entry.key == key:
                yield entry


def deleted_keys(texts: Mapping[str, str]) -> set[str]:
    """The keys of the records that were deleted whole."""
    return {entry.home for entry in entries(texts) if not entry.parts}


def writes_to_keep(new: list[Deleted], texts: Mapping[str, str]) -> dict[str, str | None]:
    """The writes that add these entries, and drop those that are too old or too many."""
    writes: dict[str, str | None] = {entry.key: entry.text for entry in new}
    versions = Counter((entry.home, entry.parts) for entry in new)
    for entry in entries(texts) if new else ():
        versions[entry.home, entry.parts] += 1
        if entry.expired(new[0].when) or (entry.parts and versions[entry.home, entry.parts] > MOST_VERSIONS):
            writes[entry.key] = None
    return writes


def expendable(stored: dict[str, str], change: Mapping[str, str | None]) -> list[list[str]]:
    """The keys of the entries from the oldest, each with the rules and chronicle that only it still needs."""
    spare = {key: [key] for key in sorted(stored) if key.startswith(DELETED) and key not in change}
    staying = [text for key, text in (*stored.items(), *change.items()) if text and key not in spare]
    for rules in (key for key in stored if spare and key.startswith(RULES)):
        users = [key for key in spare if mentions_rules(stored[key], rules)]
        if users and not any(mentions_rules(text, rules) for text in staying):
            spare[users[-1]].append(rules)
    for page in orphaned(key for key in (*stored, *change) if key not in spare):
        if page in stored and (users := [key for key in spare if key.endswith(CAMPAIGN + owner_of(page))]):
            spare[users[-1]].append(page)
    return list(spare.values())


def replacing(record: str, later: str) -> Fields:
    """For `Deleted.replaced_by`."""
    old, new = json.loads(record), json.loads(later)
    return {name: new.get(name) for name in patches.diff(old, new) if name not in ("history", SUMMARY)}


def parts_that_lose(before: Item, after: Item, changed: list[str]) -> list[str]:
    """Those of the `changed` parts from which an entry, or much text, has gone."""
    skipped = _NOT_KEPT if isinstance(before, Character) else ()
    return [
        part
        for part in changed
        if part not in skipped and _loses(parts.value_of(before, part), parts.value_of(after, part))
    ]


def replaces_unseen(old: object, new: object, retyped: Sequence[tuple[str, str]]) -> bool:
    """Whether a typed text replaces words that its field never showed."""
    replaced: dict[str, str] = {}
    for was, now in _changed_texts(old, new):
        replaced.setdefault(_plain(now), _plain(was))
    known = {"", *(_plain(shown) for shown, _ in retyped)}
    return any(replaced.get(_plain(typed), "") not in known for _, typed in retyped)


def _plain(text: str) -> str:
    return " ".join(text.split())


def _changed_texts(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    """The outermost first, as those further in may only be worked out from them."""
    pairs = [(old, new)]
    for was, now in pairs:
        if was is now or type(was) is not type(now):
            continue
        if isinstance(was, str) and was != now:
            yield was, now
        elif isinstance(was, Record):
            pairs += ((getattr(was, name), getattr(now, name)) for name in was.__dataclass_fields__)
        elif isinstance(was, Mapping):
            pairs += ((each, now.get(key)) for key, each in was.items())
        elif isinstance(was, tuple) and len(was) == len(now):
            pairs += zip(was, now, strict=True)


def _loses(old: Any, new: Any) -> bool:
    if old is new:
        return False
    if isinstance(old, str):
        cut_or_typed_over = 0 if old in new else len(old) - sum(shared_ends(old, new))
        return cut_or_typed_over > MUCH_TEXT or (len(old) > 1 and not new)
    if isinstance(old, Record) and type(old) is type(new):
        return any(_loses(getattr(old, name), getattr(new, name)) for name in old.__dataclass_fields__)
    if isinstance(old, Mapping):
        return any(_loses(text, new.get(key, "")) for key, text in old.items() if isinstance(text, str))
    if not isinstance(old, tuple):
        return False
    if old and isinstance(old[0], Entry) and {each.id for each in old} - {each.id for each in new}:
        return True
    return len(new) < len(old) or any(map(_loses, old, new))
