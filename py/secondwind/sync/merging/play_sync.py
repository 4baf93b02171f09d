"""Syncing a character's play and growth. Only moves change them, so the table's copy always wins."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from secondwind.app.exchange.part_merge import USUAL_CHOICE, Choice, part_merge
from secondwind.app.exchange.unsent import with_unsent_of
from secondwind.core import parts, tracks, versioning
from secondwind.core.character import Character
from secondwind.core.event import ROLL, Event, trimmed
from secondwind.core.text.excerpts import shared_ends
from secondwind.files import codec
from secondwind.files.errors import Unreadable
from secondwind.files.header import Fields
from secondwind.files.records import digest
from secondwind.storage import patches
from secondwind.sync.protocol.messages import Tail
from secondwind.sync.protocol.packing import DAMAGED
from secondwind.sync.protocol.records import UndoPatch

SECTIONS = ("play", "growth")
# The lists in play that have no limit, so that only their new entries are sent.
_LONG_LISTS = ("long_term", "fudge_changes", "item_changes", "momentum_changes")


def parts_in(character: Character) -> list[str]:
    return [part for part in parts.parts_of(character) if parts.section_of(part) in SECTIONS]


def without_private_rolls(character: Character) -> Character:
    log = tuple(each for each in character.play.log if not each.private)
    return character if len(log) == len(character.play.log) else character.with_play(log=log)


def with_play_of(source: Character, character: Character) -> Character:
    return replace(character, **{each: getattr(source, each) for each in SECTIONS if hasattr(source, each)})


def to_fields(character: Character, section: str) -> Fields:
    """A section as JSON, which is cached and must not be changed. Empty if the game has no such section."""
    value = without_private_rolls(character).play if section == "play" else getattr(character, section, None)
    return codec.write(value, lean=True) if value else {}


def join_fields(character: Character, unsent_lines: int) -> Fields:
    """What a phone sends when it asks for a seat. The log's last `unsent_lines` are of unsent moves."""
    sections = {each: to_fields(character, each) for each in SECTIONS}
    marks = versioning.versions_of(character, parts_in(character))
    return sections | {"marks": marks, "unsent_lines": unsent_lines}


def merge_on_joining(
    known: Character, brought: Character, revision: int, unsent_lines: int, *, their_tracks: bool
) -> Character:
    """Merges a joining phone's copy into the table's. `their_tracks` also decides any clash in a ledger."""
    brought, taken = brought.moved_to(known.play.moment), []
    log = _both_logs(known, brought, unsent_lines, their_tracks=their_tracks)
    side: Choice = "theirs" if their_tracks else "mine"
    for part in parts_in(known):
        merge = part_merge(known, brought, part)
        is_ledger = parts.is_ledger(known, part)
        known = merge.applied(known, USUAL_CHOICE.get(merge.standing, side) if is_ledger else side, revision)
        taken += [part] * (is_ledger or their_tracks)
    return with_unsent_of(known, brought, taken).with_play(log=log)


def _both_logs(
    known: Character, brought: Character, unsent_lines: int, *, their_tracks: bool
) -> tuple[Event, ...]:
    """Without the lines about the tracks that lose, and those of moves that the table has yet to make."""
    seen, theirs = known.as_its_player_sees(), brought.play.log
    if their_tracks:
        kept, other, shared = theirs, seen.play.log, theirs
    else:
        kept, other, shared = known.play.log, theirs[: max(0, len(theirs) - unsent_lines)], seen.play.log
    same_tracks = tracks.same_tracks(seen, brought)
    # Lines before the first shared one go in front of the kept log, and the rest after it.
    first = next((at for at, each in enumerate(other) if not without_lines([each], shared)), 0)
    older, newer = (
        [each for each in lines if each.about or same_tracks]
        for lines in (other[:first], without_lines(other[first:], shared))
    )
    return trimmed([*older, *kept, *newer])


def without_lines(log: Sequence[Event], gone: Sequence[Event]) -> list[Event]:
    """Removes the latest match for each line in `gone`. Times are ignored, as clocks may differ."""
    wanted, kept = [replace(each, at=None) for each in gone], []
    for each in reversed(log):
        if (timeless := replace(each, at=None)) in wanted:
            wanted.remove(timeless)
        else:
            kept.append(each)
    return kept[::-1]


def hash_of(character: Character) -> str:
    """Any change to growth is logged, so the log's end stands for it."""
    play = {name: value for name, value in to_fields(character, "play").items() if name != "unsent"}
    return digest([play | {"log": play.get("log", [])[-1:]}])


def gm_changes_hash(character: Character) -> str:
    """A hash that changes when the GM does something to the character, but not for a roll or a new go.

    Phones store it, so a fact's value cannot be reworded: their unsent moves would be held for a ruling.
    """
    lines = [codec.write(each, lean=True) for each in character.play.log if each.about != ROLL]
    facts = [each.value for each in character.play_facts()]
    return digest([lines, character.now, facts])


def list_hashes(character: Character) -> dict[str, str]:
    """A hash of each long list, less its last entry, which may be from a move that the table declines."""
    return {name: _prefix_hash(entries, len(entries) - 1) for name, entries in _lists(character).items()}


def without_lists(character: Character) -> Fields:
    return {name: value for name, value in to_fields(character, "play").items() if name not in _LONG_LISTS}


def tails(character: Character, held: Mapping[str, str]) -> dict[str, Tail]:
    """The end of each long list that the phone lacks, given its hashes."""
    found = {}
    for name, entries in _lists(character).items():
        start = _prefix_length(entries, held.get(name, ""))
        found[name] = Tail(held[name], tuple(entries[start:])) if start else Tail("", tuple(entries))
    return found


def with_table_state(character: Character, play: Mapping[str, Any], lists: Mapping[str, Tail]) -> Character:
    """With the table's play and growth. A list whose start differs stays, until it is sent whole."""
    sections = {"play": dict(play), "growth": {}}
    for path, own in _lists(character).items():
        tail, (section, _, name) = lists.get(path, Tail()), path.partition(".")
        start = _prefix_length(own, tail.after)
        if entries := own if tail.after and not start else [*own[:start], *tail.entries]:
            sections[section][name] = entries
    lines = play.get("log", [])
    if not isinstance(lines, list):
        raise Unreadable(DAMAGED)
    # Reading sixty events again would take longer than all the rest.
    log = character.play.log
    known = [codec.write(each, lean=True) for each in log]
    events = tuple(
        log[known.index(each)] if each in known else codec.read(each, Event, ".log") for each in lines
    )
    for section, fields in sections.items():
        character = _with_fields(character, section, fields)
    return character.with_play(log=events)


def undo_patch(id: str, before: Character, after: Character, lines: int) -> UndoPatch:
    olds, kept = {}, {}
    for section in SECTIONS:
        old, new = to_fields(before, section), to_fields(after, section)
        for name in _changed(old, new):
            path, value = f"{section}.{name}", old.get(name)
            if isinstance(value, list):
                kept[path], _ = shared_ends(value, new.get(name, []))
                value = value[kept[path] :]
            olds[path] = value
    return UndoPatch(id, olds, kept, lines, hash_of(after))


def undone(character: Character, patch: UndoPatch | None) -> Character | None:
    """None if anything has happened to the character since, other than a private roll."""
    if patch is None or hash_of(character) != patch.left:
        return None
    later = character
    for section in SECTIONS:
        fields = to_fields(character, section)
        olds = {
            name: [*fields.get(name, [])[: patch.kept[path]], *old] if path in patch.kept else old
            for path, old in patch.before.items()
            if (name := path.removeprefix(f"{section}.")) != path
        }
        character = _with_fields(character, section, patches.apply(patches.setting(olds), fields))
    log = character.play.log
    public = [index for index, each in enumerate(log) if not each.private]
    gone = public[max(0, len(public) - patch.lines) :]
    character = character.with_play(log=tuple(each for at, each in enumerate(log) if at not in gone))
    return versioning.bump_removed(later, character.fitted_to_sheet())


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The names of the fields that differ. The log is dealt with line by line."""
    return list(patches.diff({**old, "log": None}, {**new, "log": None}))


def _with_fields(character: Character, section: str, fields: Mapping[str, Any]) -> Character:
    """Only the fields that differ are read, and never the log."""
    record, mine = getattr(character, section, None), to_fields(character, section)
    names = _changed(mine, fields)
    if record is None or not names:
        return character
    read = codec.read({name: fields.get(name) for name in names}, type(record), f".{section}")
    values = {name: getattr(read, name) for name in names if name in read.__dataclass_fields__}
    return character.copy_with(**{section: record.copy_with(**values)})


def _lists(character: Character) -> dict[str, list[Any]]:
    """By "section.field"."""
    fields = (path.partition(".") for paths in parts.parts_of(character).values() for path in paths)
    return {
        f"{section}.{name}": to_fields(character, section).get(name, [])
        for section, _, name in fields
        if section == "growth" or (section == "play" and name in _LONG_LISTS)
    }


def _prefix_hash(entries: list[Any], number: int) -> str:
    return f"{number}:{digest(entries[:number])}" if number > 0 else ""


def _prefix_length(entries: list[Any], prefix_hash: str) -> int:
    """How many of these entries the hash covers, or 0 if it is of some other list."""
    number = prefix_hash.partition(":")[0][:9]
    return int(number) if number.isdecimal() and _prefix_hash(entries, int(number)) == prefix_hash else 0
