"""A player's move. The phone and the table both make it at a table of one, so it can touch nobody else."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from secondwind.app.exchange.unsent import unsent_parts, with_unsent_parts
from secondwind.core import parts, tracks, versioning
from secondwind.core.character import Character
from secondwind.core.event import Event, trimmed
from secondwind.core.move import Move, Result
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.files import codec, moves
from secondwind.files.limits import require_readable
from secondwind.files.records import digest
from secondwind.games import GAMES
from secondwind.sync.merging import play_sync
from secondwind.sync.protocol.messages import NumberedMove
from secondwind.sync.protocol.records import UndoPatch

# How many moves back a player's Undo reaches.
UNDO_DEPTH = 20

Trail = tuple[UndoPatch, ...]


def authorise_player_move(character: Character, move: Move, *, intent: bool = False) -> Move:
    allowed = GAMES[character.game].as_made_by_a_player(move, intent=intent)
    if allowed is None:
        raise Refusal("At a shared table, that is for the GM to do.")
    if move.who != (character.id,):
        raise Refusal("A player can move only their own character.")
    if intent and move.dice:
        raise Refusal("The app's dice for that are rolled at the GM's table.")
    return replace(allowed, private=False)


def read_move(character: Character, numbered: NumberedMove) -> Move:
    move = moves.read(GAMES[character.game], dict(numbered.move))
    # A move that release 2 left unsent has no id, only a number.
    return authorise_player_move(character, replace(move, id=move.id or digest(numbered.id)))


def takes_time(character: Character, numbered: NumberedMove) -> bool:
    try:
        return GAMES[character.game].takes_time(read_move(character, numbered))
    except Refusal:
        return False


def make(character: Character, move: Move, rng: Random | None = None, *, unsent: bool = False) -> Result:
    """Makes the move without the GM's private rolls, which a Fudge Point could otherwise reveal.

    Parts that an imported file has already brought this move to stay as they are. A phone's own move is
    `unsent`, and is noted in `play.unsent` for its files.
    """
    imported = _parts_holding(character, move.id)
    table = Table.of_one(
        parts.without_entries_of(play_sync.without_private_rolls(character), move.id, imported)
    )
    try:
        result = GAMES[character.game].make(move, table, rng)
    except Refusal:
        if not imported:
            raise
        result = Result(move, table, table, {})
    after = result.table.characters[0]
    for part in imported:
        after = parts.with_part_of(after, character, part)
    changed = [part for part in parts.differing(character, after) if part != parts.LOG]
    if imported and not changed:
        result, after = Result(move, table, table, {}), character
    if unsent:
        noted = unsent_parts(character) + [(move.id, part) for part in changed]
    else:
        # Dropping the note also stops the GM undoing the import, which would lose the move.
        noted = [(id, part) for id, part in unsent_parts(character) if id != move.id]
    log = trimmed(character.play.log + result.events.get(character.id, ()))
    after = versioning.bump_removed(character, with_unsent_parts(after.with_play(log=log), noted))
    require_readable(after, character)
    return replace(result, table=result.table.with_characters([after]))


def replay(character: Character, numbered: NumberedMove, *, unsent: bool = False) -> Result:
    return make(character, read_move(character, numbered), unsent=unsent)


def came_in_a_file(character: Character, numbered: NumberedMove) -> bool:
    """Whether an imported file has already brought all that this move does."""
    try:
        move = read_move(character, numbered)
        return bool(_parts_holding(character, move.id)) and not make(character, move).events
    except Refusal:
        return False


def depends_on(character: Character, numbered: NumberedMove, earlier: Sequence[NumberedMove]) -> bool:
    """Whether it matters which comes first: a gain and its refund, but not two costs."""
    if not earlier:
        return False
    alone = _tried(character, [numbered])
    # For speed, a long queue is replayed in full only for a move that is refused without it.
    earlier = earlier if alone.refused else earlier[-UNDO_DEPTH:]
    waited = _tried(character, earlier)
    last, first = _tried(waited.character, [numbered]), _tried(alone.character, earlier)
    # A Fudge Point changes the latest roll, whichever that is.
    with_their_rolls = _tried(character.with_play(log=waited.character.play.log), [numbered])
    return (
        waited.refused | last.refused != alone.refused | first.refused
        or _facts(last.character) != _facts(first.character)
        or with_their_rolls.events != alone.events
    )


class _Trial(NamedTuple):
    character: Character
    refused: set[str]
    events: list[Event]


def _tried(character: Character, order: Sequence[NumberedMove]) -> _Trial:
    refused, events = set(), list[Event]()
    for numbered in order:
        try:
            result = replay(character, numbered)
        except Refusal:
            refused.add(numbered.id)
        else:
            character = result.table.characters[0]
            events += result.events.get(character.id, ())
    return _Trial(character, refused, events)


def _facts(character: Character) -> list[str]:
    """Word by word, as the order of two modifiers or two wounds is no difference."""
    return sorted(word for each in character.play_facts() for word in re.findall(r"[^\s,;]+", each.value))


def declined(character: Character, numbered: NumberedMove) -> Character:
    """Records the move's entries as removed, so that no file of the player's brings them after all."""
    trial = _tried(character, [numbered])
    return character if trial.refused else versioning.bump_removed(trial.character, character)


def undo_fields(written: Mapping[str, Any], patch: UndoPatch | None) -> dict[str, Any]:
    """Sent with a phone's Undo, as a table that had the move from a file has no patch for it."""
    return {"move": written, "footprint": codec.write(patch, lean=True)} if patch else {}


def undo_imported(character: Character, request: NumberedMove) -> Character | None:
    """Undoes a move that came in a file. The phone's patch is trusted if redoing the move gives this."""
    try:
        move = read_move(character, replace(request, move=request.move["move"]))
        patch = codec.read(request.move["footprint"], UndoPatch)
        patched = play_sync.undone(character, replace(patch, lines=0, left=play_sync.hash_of(character)))
    except (Refusal, LookupError, TypeError, ValueError):
        return None
    # The phone's patch knows nothing of entries that the GM has added to the same ledger.
    bare = parts.without_entries_of(character, move.id, _parts_holding(character, move.id))
    guesses = filter(None, (patched, versioning.bump_removed(character, bare)))
    return next(filter(None, (_if_it_leads_to(character, each, move) for each in guesses)), None)


def _if_it_leads_to(character: Character, before: Character, move: Move) -> Character | None:
    """`before` without the move's log lines, if making the move on it gives `character`."""
    before = before.with_play(unsent=character.play.unsent, moment=character.play.moment)
    compared = [part for part in play_sync.parts_in(character) if part != parts.LOG]
    if all(_alike(before, character, part) for part in compared):
        return None
    with suppress(Refusal):
        result = make(before, move)
        if all(_alike(result.table.characters[0], character, part) for part in compared):
            log = play_sync.without_lines(before.play.log, result.events.get(before.id, ()))
            return before.with_play(log=tuple(log))
    return None


def _alike(one: Character, other: Character, part: str) -> bool:
    if part == parts.TRACKS:
        return tracks.same_tracks(one, other)
    value = parts.entries_of if parts.is_ledger(one, part) else parts.value_of
    return bool(value(one, part) == value(other, part))


def _parts_holding(character: Character, id: str) -> list[str]:
    noted = {part for move, part in unsent_parts(character) if move == id}
    in_play = play_sync.parts_in(character)
    return [part for part in in_play if part in noted or parts.has_entry_of(character, id, part)]


def with_patch(trail: Trail, id: str, before: Character, after: Character, result: Result) -> Trail:
    patch = play_sync.undo_patch(id, before, after, len(result.events.get(after.id, ())))
    return (*trail, patch)[-UNDO_DEPTH:]


def patch_for(trail: Trail, id: str) -> UndoPatch | None:
    return next((each for each in trail if each.id == id), None)


def without(trail: Trail, id: str) -> Trail:
    return tuple(each for each in trail if each.id != id)


def after_undo(taken_back: tuple[str, ...], id: str) -> tuple[str, ...]:
    return (*taken_back, id)[-UNDO_DEPTH:]


def after_redo(taken_back: tuple[str, ...], id: str) -> tuple[str, ...]:
    """`id` is that of the move which is redone, or "" if this is no Redo."""
    if id and id not in taken_back:
        raise Refusal("The table did not take that move back, so there is nothing to redo.")
    return tuple(each for each in taken_back if each != id)
