"""Recording in an item's history which parts and entries each copy has changed, or has seen changed."""

from collections.abc import Collection, Iterable, Mapping
from typing import cast

from secondwind.core import ledger
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.history import VersionVector, bumped, merged
from secondwind.core.parts import (
    TRACKS,
    Item,
    differing,
    entries_of,
    history_key,
    is_ledger,
    layout_of,
    section_of,
)
from secondwind.core.tracks import CLOCK, changed_tracks, same_tracks

# Past this the oldest entries' versions are forgotten, and a merge may bring a removed entry back.
MOST_ENTRY_VERSIONS = 2000
# The same for the entries of tracks, which come and go in every fight.
MOST_TRACK_ENTRY_VERSIONS = 50
# More new entries than this are a pasted list, whose versions would be larger than the record.
_PASTED = 50


def ledger_of(item: Character | Campaign, part: str) -> ledger.Copy:
    return ledger.Copy(
        entries_of(item, part),
        version_of(item, part),
        lambda key: item.history.get(history_key(part, key), {}),
    )


def version_of(item: Character | Campaign, part: str) -> VersionVector:
    """A part's version vector. One for a whole section, such as "kit", counts for each part of it."""
    return merged(item.history.get(section_of(part), {}), item.history.get(part, {}))


def bump_changed(old: Item, new: Item, revision: int, edited: list[str] | None = None) -> Item:
    """`new`, with a new version for whatever differs from `old`. `edited` is those parts, if known."""
    names = []
    for part in differing(old, new) if edited is None else edited:
        if part == TRACKS:
            assert isinstance(old, Character)
            assert isinstance(new, Character)
            same = same_tracks(old, new)
            names += [CLOCK] * (same or old.play.moment != new.play.moment)
            names += [] if same else [part, *changed_tracks(old, new)]
        else:
            names += [part, *(_changed_entries(old, new, part) if is_ledger(new, part) else ())]
    return bump(new, names, revision) if names else new


def _changed_entries(old: Item, new: Item, part: str) -> list[str]:
    """Their history keys. A move's new entry needs no version, as no other can have its key."""
    before, after = entries_of(old, part), entries_of(new, part)
    added = [key for key in after if key not in before]
    keys = [key for key, each in before.items() if after.get(key) is not each and after.get(key) != each]
    keys += (
        key
        for key in added
        if history_key(part, key) in new.history or not (ledger.is_by_move(key) or len(added) > _PASTED)
    )
    return [history_key(part, key) for key in keys]


def bump_removed(old: Character, new: Character) -> Character:
    """For one of several moves that are saved together, as the save misses an entry that came and went."""
    counted = (part for part in differing(old, new) if part in layout_of(new).by_move)
    gone = (
        history_key(part, key)
        for part in counted
        for key in entries_of(old, part).keys() - entries_of(new, part)
    )
    return bump(new, sorted(gone), 0)


def bump(item: Item, names: Iterable[str], revision: int) -> Item:
    """Records that this copy has changed the parts and entries with these history keys."""
    return _with_versions(item, {name: bumped(_version(item, name), item.copy, revision) for name in names})


def versions_of(item: Character | Campaign, parts: Collection[str]) -> dict[str, VersionVector]:
    """The versions of these parts and of their entries."""
    names = [*parts, *[CLOCK] * (TRACKS in parts)]
    names += (name for name in item.history if "/" in name and name.partition("/")[0] in parts)
    return {name: version for name in names if (version := _version(item, name))}


def merge_versions(item: Item, other: Item, parts: Collection[str]) -> Item:
    """Merges in the other's versions of these parts, so that its values never count as newer again."""
    theirs = versions_of(other, parts)
    both = {name: merged(_version(item, name), version) for name, version in theirs.items()}
    return _with_versions(item, {name: each for name, each in both.items() if each != _version(item, name)})


def _version(item: Character | Campaign, name: str) -> VersionVector:
    return item.history.get(name, {}) if "/" in name else version_of(item, name)


def _with_versions(item: Item, versions: Mapping[str, VersionVector]) -> Item:
    history = {**item.history, **versions}
    if len(history) > MOST_TRACK_ENTRY_VERSIONS:
        in_tracks = [name for name in history if name.startswith(TRACKS) and name.count("/") > 1]
        entries = [name for name in history if "/" in name and not name.startswith(TRACKS)]
        for name in (*in_tracks[:-MOST_TRACK_ENTRY_VERSIONS], *entries[:-MOST_ENTRY_VERSIONS]):
            del history[name]
    return cast("Item", item.copy_with(history=history)) if versions else item
