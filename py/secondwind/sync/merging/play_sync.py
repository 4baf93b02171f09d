"""What only moves change, and so what the table has the last word on: a character's play and growth."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from secondwind.app.exchange.part_merge import USUAL_CHOICE, Choice, part_merge
from secondwind.app.exchange.unsent import with_unsent_of
from secondwind.core import parts, tracks
from secondwind.core.character import Character
from secondwind.core.event import ROLL, Event, trimmed
from secondwind.core.text.excerpts import shared_ends
from secondwind.files import codec
from secondwind.files.envelope import Fields
from secondwind.files.errors import Unreadable
from secondwind.files.post.messages import Tail
from secondwind.files.post.packing import DAMAGED
from secondwind.files.post.sync_records import UndoPatch
from secondwind.files.records import digest
from secondwind.storage import patches

SECTIONS = ("play", "growth")
# The lists in play that have no limit.
_LONG = ("long_term", "fudge_changes", "item_changes")


def parts_in(character: Character) -> list[str]:
    return [part for part in parts.parts_of(character) if parts.section_of(part) in SECTIONS]


def in_the_open(character: Character) -> Character:
    """Without the GM's private rolls."""
    log = tuple(each for each in character.play.log if not each.private)
    return character if len(log) == len(character.play.log) else character.playing(log=log)


def written(character: Character, section: str) -> Fields:
    """Not to be changed. A game with no growth has nothing there."""
    value = in_the_open(character).play if section == "play" else getattr(character, section, None)
    return codec.write(value, lean=True) if value else {}


def brought(character: Character, unsent_lines: int) -> Fields:
    """For a table that has yet to seat it. The log ends in so many lines of unsent moves."""
    sections = {each: written(character, each) for each in SECTIONS}
    return sections | {"marks": parts.marks_on(character, parts_in(character)), "unsent_lines": unsent_lines}


def met(
    known: Character, brought: Character, revision: int, unsent_lines: int, *, their_tracks: bool
) -> Character:
    """The table's copy, with both sides' ledgers and logs. Where ledgers clash, it goes as the tracks do."""
    brought, taken = brought.moved_to(known.play.moment), []
    log = _both_logs(known, brought, unsent_lines, their_tracks=their_tracks)
    side: Choice = "theirs" if their_tracks else "mine"
    for part in parts_in(known):
        merge = part_merge(known, brought, part)
        is_ledger = parts.is_ledger(known, part)
        known = merge.applied(known, USUAL_CHOICE.get(merge.standing, side) if is_ledger else side, revision)
        taken += [part] * (is_ledger or their_tracks)
    return with_unsent_of(known, brought, taken).playing(log=log)


def _both_logs(
    known: Character, brought: Character, unsent_lines: int, *, their_tracks: bool
) -> tuple[Event, ...]:
    """Less the lines about tracks that are given up, and those of moves that the table is still to make."""
    seen, theirs = known.as_its_player_sees(), brought.play.log
    if their_tracks:
        kept, other, shared = theirs, seen.play.log, theirs
    else:
        kept, other, shared = known.play.log, theirs[: max(0, len(theirs) - unsent_lines)], seen.play.log
    same_tracks = tracks.same_tracks(seen, brought)
    # Lines from before the first that both have are older than any that is kept.
    first = next((at for at, each in enumerate(other) if not lines_less([each], shared)), 0)
    older, newer = (
        [each for each in lines if each.about or same_tracks]
        for lines in (other[:first], lines_less(other[first:], shared))
    )
    return trimmed([*older, *kept, *newer])


def lines_less(log: Sequence[Event], gone: Sequence[Event]) -> list[Event]:
    """Each that is `gone` takes out the latest like it, at whatever time, as clocks may differ."""
    wanted, kept = [replace(each, at=None) for each in gone], []
    for each in reversed(log):
        if (timeless := replace(each, at=None)) in wanted:
            wanted.remove(timeless)
        else:
            kept.append(each)
    return kept[::-1]


def hash_of(character: Character) -> str:
    """Any change to growth is logged, so the log's end stands for it."""
    play = {name: value for name, value in written(character, "play").items() if name != "unsent"}
    return digest([play | {"log": play.get("log", [])[-1:]}])


def happenings(character: Character) -> str:
    """A hash that any entry of the GM's would change, but not a roll, or the next fighter's go."""
    lines = [codec.write(each, lean=True) for each in character.play.log if each.about != ROLL]
    facts = [each.value for each in character.play_facts()]
    return digest([lines, character.now, facts])


def holdings(character: Character) -> dict[str, str]:
    """All but the last entry of each list, which a move that is still to be ruled on may have added."""
    return {name: _holding(entries, len(entries) - 1) for name, entries in _lists(character).items()}


def without_lists(character: Character) -> Fields:
    return {name: value for name, value in written(character, "play").items() if name not in _LONG}


def tails(character: Character, held: Mapping[str, str]) -> dict[str, Tail]:
    found = {}
    for name, entries in _lists(character).items():
        start = _start(entries, held.get(name, ""))
        found[name] = Tail(held[name], tuple(entries[start:])) if start else Tail("", tuple(entries))
    return found


def as_at_the_table(character: Character, play: Mapping[str, Any], lists: Mapping[str, Tail]) -> Character:
    """A list whose beginning is not here stays as it is, and the next letter asks for all of it."""
    sections = {"play": dict(play), "growth": {}}
    for path, own in _lists(character).items():
        tail, (section, _, name) = lists.get(path, Tail()), path.partition(".")
        start = _start(own, tail.after)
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
        character = _with(character, section, fields)
    return character.playing(log=events)


def footprint(id: str, before: Character, after: Character, lines: int) -> UndoPatch:
    olds, kept = {}, {}
    for section in SECTIONS:
        old, new = written(before, section), written(after, section)
        for name in _changed(old, new):
            path, value = f"{section}.{name}", old.get(name)
            if isinstance(value, list):
                kept[path], _ = shared_ends(value, new.get(name, []))
                value = value[kept[path] :]
            olds[path] = value
    return UndoPatch(id, olds, kept, lines, hash_of(after))


def taken_back(character: Character, footprint: UndoPatch) -> Character | None:
    """None if anything has happened to the character since, other than a private roll."""
    if hash_of(character) != footprint.left:
        return None
    later = character
    for section in SECTIONS:
        fields = written(character, section)
        character = _with(character, section, patches.apply(_patch_in(footprint, section, fields), fields))
    log = character.play.log
    in_the_open = [index for index, each in enumerate(log) if not each.private]
    gone = in_the_open[max(0, len(in_the_open) - footprint.lines) :]
    character = character.playing(log=tuple(each for at, each in enumerate(log) if at not in gone))
    return parts.with_removals_marked(later, character.fitted_to_sheet())


def _patch_in(stored: UndoPatch, section: str, fields: Fields) -> patches.Patch:
    """The patch for one section, whose present `fields` give the entries that its lists keep."""
    return patches.setting(
        {
            name: [*fields.get(name, [])[: stored.kept[path]], *old] if path in stored.kept else old
            for path, old in stored.before.items()
            if (name := path.removeprefix(f"{section}.")) != path
        }
    )


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The names of the fields that differ. The log is dealt with line by line."""
    return list(patches.diff({**old, "log": None}, {**new, "log": None}))


def _with(character: Character, section: str, fields: Mapping[str, Any]) -> Character:
    """Only the fields that differ are read, and never the log."""
    record, mine = getattr(character, section, None), written(character, section)
    names = _changed(mine, fields)
    if record is None or not names:
        return character
    read = codec.read({name: fields.get(name) for name in names}, type(record), f".{section}")
    values = {name: getattr(read, name) for name in names if name in read.__dataclass_fields__}
    return character.but(**{section: record.but(**values)})


def _lists(character: Character) -> dict[str, list[Any]]:
    """By "section.field"."""
    fields = (path.partition(".") for paths in parts.parts_of(character).values() for path in paths)
    return {
        f"{section}.{name}": written(character, section).get(name, [])
        for section, _, name in fields
        if section == "growth" or (section == "play" and name in _LONG)
    }


def _holding(entries: list[Any], number: int) -> str:
    return f"{number}:{digest(entries[:number])}" if number > 0 else ""


def _start(entries: list[Any], holding: str) -> int:
    """How many of these the holding stands for, or 0 if it is of some other list."""
    number = holding.partition(":")[0][:9]
    return int(number) if number.isdecimal() and _holding(entries, int(number)) == holding else 0
