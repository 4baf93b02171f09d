"""Comparing two copies of a character's tracks.

They are one part, but each named `track` also has its own version, so that the GM can mark one while the
player marks another.
"""

from collections.abc import Iterable
from operator import attrgetter

from secondwind.core import ledger
from secondwind.core.character import Character
from secondwind.core.parts import TRACKS, history_key, layout_of, parts_of

# It has its own version, so that a character who only sits while the table's time passes has not changed.
CLOCK = "play.moment"
# The history's key for all the fields that are in no named track.
MAIN_TRACK = f"{TRACKS}/fatigue"


def same_tracks(one: Character, other: Character) -> bool:
    """Ignoring the round and the clock, which differ once a character has come to another table."""
    one = one.in_the_round_of(other)
    get = attrgetter(*(each for each in parts_of(one)[TRACKS] if each != CLOCK))
    return bool(
        get(one) == get(other)
        or (one.play.moment != other.play.moment and get(one.moved_to(other.play.moment)) == get(other))
    )


def with_tracks_of(character: Character, other: Character, tracks: Iterable[str]) -> Character:
    names = (name for track in tracks for name in layout_of(other).tracks[track])
    return character.with_play(**{name: getattr(other.play, name) for name in names})


def differing_tracks(one: Character, other: Character) -> list[str]:
    def differs(copy: Character, track: str) -> bool:
        return with_tracks_of(copy, other, [track]) is not copy

    named = layout_of(one).tracks
    found = [name for name in named if differs(one, name) and differs(one.at(other.play.moment), name)]
    return found + [MAIN_TRACK] * (not same_tracks(with_tracks_of(one, other, named), other))


def ledger_in(character: Character, track: str) -> ledger.Copy:
    """The track's list of entries, such as wounds."""
    value, history = getattr(character.play, layout_of(character).track_ledgers[track]), character.history
    return ledger.Copy(
        ledger.entries_in(value), history.get(track, {}), lambda key: history.get(history_key(track, key), {})
    )


def changed_tracks(old: Character, new: Character) -> list[str]:
    """The history keys of the tracks that have changed, and of the entries in them that have."""
    tracks, entries = differing_tracks(old, new), list[str]()
    for track in filter(layout_of(new).track_ledgers.__contains__, tracks):
        before, after = ledger_in(old, track).entries, ledger_in(new, track)
        changed = (key for key in before | after.entries if before.get(key) != after.entries.get(key))
        # As in any ledger, a move's new entry needs no version, unless it is coming back.
        entries += (history_key(track, key) for key in changed if key in before or after.version(key))
    return tracks + entries
