"""Makes a phone's moves at the GM's table, which puts all moves in one order.

If the GM spends 1 Stamina and the player 2, the total must be 3. Choosing one copy gives 1 or 2, so the table
replays the player's moves on its own copy.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from random import Random
from typing import Any

from secondwind.campaign.chronicle.entry import ChronicleEntry, entry_for_gains, entry_for_move
from secondwind.core.announcement import Announcement, announcement, sentence
from secondwind.core.character import Character
from secondwind.core.event import Event, RollUndone, trimmed
from secondwind.core.move import Result
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.games import GAMES
from secondwind.mechanics import turns
from secondwind.sync.merging import intents, play_sync, player_moves, sheet_sync
from secondwind.sync.merging.table_sync import token_for
from secondwind.sync.protocol.messages import (
    MOST_MOVES,
    Declined,
    Letter,
    NumberedMove,
    highest,
)
from secondwind.sync.protocol.records import Member, UndoPatch

_NOT_TICKED = "The GM left it out."
TAKEN_BACK = "The GM took it back."
# A move that has taken longer to arrive may have been entered by the GM too.
_FRESH_MILLISECONDS = 10_000
# More intents and notes than this in that time is no player's hand.
MOST_SENT = 20
MOST_LATE = 3


@dataclass
class MoveReceiver:
    """Applies one member's moves to its character. `next_entry` gives ids for the chronicle."""

    member: Member
    character: Character
    table: Table[Any]
    next_entry: Callable[[], str]
    rng: Random
    # The table's clock, in milliseconds.
    now: int
    # By id, whoever else an intent has changed.
    others: dict[str, Character] = field(default_factory=dict)
    # By id, the chronicle's new entries. None removes one.
    entries: dict[str, ChronicleEntry | None] = field(default_factory=dict)
    # A sentence for each move that was made, taken back or declined.
    news: list[str] = field(default_factory=list)
    overwrote: bool = False

    def read(self, letter: Letter, revision: int, *, live: bool) -> NumberedMove | None:
        """It stops at the first intent that is to be made, and returns that, for `make_intent`.

        A letter that came by hand, or waited on a relay, is not `live`.
        """
        token, due = token_for(self.member, self.character), None
        flooding = self._is_flooding(letter)
        if letter.papers and letter.character == self.character.id:
            self._merge(sheet_sync.read(letter.papers, self.character.id, self.character.rules), revision)
        for numbered in letter.moves:
            if not self._is_new(numbered):
                continue
            fresh = live and abs(self.now - numbered.live) < _FRESH_MILLISECONDS
            if not numbered.is_own:
                due = self._receive_for_the_table(numbered, fresh=fresh, flooding=flooding)
            elif numbered.takes_back:
                self._take_back(numbered)
            elif player_moves.came_in_a_file(self.character, numbered):
                self._skip_imported(numbered)
            else:
                at_once = self._needs_no_approval(numbered, token, fresh=fresh)
                if not at_once and len(self.member.held) >= MOST_MOVES:
                    break
                self._receive(numbered, at_once=at_once)
            if due:
                break
            self._acknowledge(numbered)
        self._update_member(token=token, left=play_sync.gm_changes_hash(self.character))
        return due

    def make_intent(self, numbered: NumberedMove) -> Announcement | None:
        """None if the rules refuse it."""
        self._acknowledge(numbered)
        game, table = GAMES[self.character.game], self.table.with_characters([self.character])
        try:
            result = game.make(intents.read(table, self.character, numbered), table, self.rng)
        except Refusal as refusal:
            self.news.append(self._decline(numbered, str(refusal)))
            return None
        pairs = zip(table.characters, result.table.characters, strict=True)
        self.others |= {new.id: new for old, new in pairs if new is not old and new.id != self.character.id}
        self.table, self.character = result.table, result.table.seated(self.character.id)
        self._add_to_chronicle(entry_for_move(result))
        return announcement(game, result)

    def take_back_for_the_gm(self, id: str) -> None:
        patch = player_moves.patch_for(self.member.trail, id)
        if not (patch and (before := play_sync.undone(self.character, patch))):
            raise Refusal("Something has happened to that character since, so the move stays.")
        title = next(map(sentence, self._logged_by(patch)), "A move")
        self._undo(before, patch)
        self.member = self.member.told_of(Declined.of(id, title, TAKEN_BACK))
        self.news.append(f"Took back: {title}")

    def settle(self, offered: Collection[str], ticked: Collection[str]) -> None:
        """Of the held moves that the GM was `offered`, those that she has `ticked` are made."""
        for numbered in [each for each in self.member.held if each.id in offered]:
            self._update_member(held=tuple(each for each in self.member.held if each is not numbered))
            if numbered.id in ticked and numbered.intent:
                self.make_intent(numbered)
            elif numbered.id in ticked:
                self._make(numbered)
            else:
                self.character = player_moves.declined(self.character, numbered)
                self._decline(numbered, _NOT_TICKED)

    def _update_member(self, **changes: Any) -> None:
        self.member = replace(self.member, **changes)

    def _is_new(self, numbered: NumberedMove) -> bool:
        return numbered.number > self.member.applied.get(numbered.writer, 0)

    def _acknowledge(self, numbered: NumberedMove) -> None:
        self._update_member(applied=highest(self.member.applied, {numbered.writer: numbered.number}))

    def _is_flooding(self, letter: Letter) -> bool:
        lately = sum(abs(self.now - each) < _FRESH_MILLISECONDS for each in self.member.sent_at)
        return lately + sum(self._is_new(each) and not each.is_own for each in letter.moves) > MOST_SENT

    def _receive_for_the_table(
        self, numbered: NumberedMove, *, fresh: bool, flooding: bool
    ) -> NumberedMove | None:
        """An intent that is to be made now comes back."""
        member, character = self.member, self.character
        self._update_member(sent_at=(*member.sent_at, self.now)[-MOST_SENT:])
        try:
            if flooding:
                raise Refusal(f"A table takes {MOST_SENT} moves and notes in ten seconds from one device.")
            if numbered.note:
                self._receive_note(numbered.note)
            elif intents.is_in_time(
                self.table.with_characters([character]), character, numbered, fresh=fresh
            ):
                return numbered
            elif sum(each.intent for each in member.held) >= MOST_LATE:
                raise Refusal(
                    f"It came late, and the GM has {MOST_LATE} such moves of yours to rule on already."
                )
            else:
                self._update_member(held=(*member.held, numbered))
        except Refusal as refusal:
            self.news.append(self._decline(numbered, str(refusal)))
        return None

    def _receive_note(self, text: str) -> None:
        self.member = self.member.with_note(text, self.now, from_gm=False)
        line = f"Note from {self.character.title}: {text}"
        self._add_to_chronicle(ChronicleEntry(at=self.table.moment, text=line, private=True))

    def _needs_no_approval(self, numbered: NumberedMove, token: str, *, fresh: bool) -> bool:
        """A move that takes time waits, as the GM may pass that time for all. So may those after it."""
        if player_moves.takes_time(self.character, numbered):
            return False
        if not fresh and numbered.on != token:
            return False
        held = [each for each in self.member.held if each.is_own]
        timeless = [each for each in held if not player_moves.takes_time(self.character, each)]
        behind_time = not fresh and len(timeless) < len(held)
        return not (behind_time or player_moves.depends_on(self.character, numbered, timeless))

    def _skip_imported(self, numbered: NumberedMove) -> None:
        """A file has brought the move already, so this only clears its note. Its patch is blank."""
        self.character = player_moves.replay(self.character, numbered).table.characters[0]
        self._update_member(trail=(*self.member.trail, UndoPatch(numbered.id))[-player_moves.UNDO_DEPTH :])

    def _receive(self, numbered: NumberedMove, *, at_once: bool) -> None:
        try:
            self._update_member(taken_back=player_moves.after_redo(self.member.taken_back, numbered.repeats))
        except Refusal as refusal:
            self._decline(numbered, str(refusal))
            return
        if at_once:
            self._make(numbered)
        else:
            self._update_member(held=(*self.member.held, numbered))

    def _merge(self, theirs: Character, revision: int) -> None:
        before = self.character
        after, self.overwrote = sheet_sync.merge_at_table(before, theirs, revision)
        after = after.after_edit(before)
        if gains := after.gains_since(before):
            after = after.with_play(log=trimmed(reduce(Character.logged, gains, after).play.log))
            self._add_to_chronicle(entry_for_gains(after, gains, self.table.moment))
        self.character = after

    def _make(self, numbered: NumberedMove) -> None:
        before = self.character
        try:
            result = player_moves.replay(before, numbered)
        except Refusal as refusal:
            self.news.append(self._decline(numbered, str(refusal)))
            return
        # The character has had the time, but the clock and the round are the GM's.
        self.character = turns.back_at(self.table, result.table.characters[0])
        old, new = (self.table.with_characters([each]) for each in (before, self.character))
        entry = self._add_to_chronicle(entry_for_move(Result(result.move, old, new, result.events)))
        *trail, last = player_moves.with_patch(self.member.trail, numbered.id, before, self.character, result)
        self._update_member(trail=(*trail, replace(last, entry=entry)))
        self.news.append(announcement(GAMES[before.game], result).text)

    def _take_back(self, request: NumberedMove) -> None:
        id = request.takes_back
        for each in self.member.held:
            if each.id == id and player_moves.came_in_a_file(self.character, each):
                self._skip_imported(each)
            elif each.id == id:
                with suppress(Refusal):
                    self._note_undone_rolls(
                        player_moves.replay(self.character, each).events.get(self.character.id, ())
                    )
        member, patch = self.member, player_moves.patch_for(self.member.trail, id)
        taken_back = player_moves.after_undo(member.taken_back, id)
        self._update_member(held=tuple(each for each in member.held if each.id != id))
        by_file = patch == UndoPatch(id)
        if not by_file and id in {each.id for each in member.held} | {each.id for each in member.declined}:
            self._update_member(taken_back=taken_back)
            return
        if by_file:
            before = player_moves.undo_imported(self.character, request)
        else:
            before = play_sync.undone(self.character, patch)
        if not (patch and before):
            self._decline(request, "Something has happened at the table since, so the move stays.")
            return
        logged = self._logged_by(patch)
        self._undo(before, patch)
        self._update_member(taken_back=taken_back)
        self.news.append("Took back a move")
        self._note_undone_rolls(logged)

    def _logged_by(self, patch: UndoPatch) -> Sequence[Event]:
        """The lines of the latest move."""
        log = play_sync.without_private_rolls(self.character).play.log
        return log[len(log) - patch.lines :]

    def _undo(self, before: Character, patch: UndoPatch) -> None:
        self.character = before
        self._update_member(trail=player_moves.without(self.member.trail, patch.id))
        if patch.entry and not self.entries.pop(patch.entry, None):
            self.entries[patch.entry] = None

    def _note_undone_rolls(self, events: Iterable[Event]) -> None:
        """So that a bad roll cannot be made again unseen."""
        if undone := [RollUndone(sentence(each)) for each in events if each.throws()]:
            entry = entry_for_gains(self.character, undone, self.table.moment)
            self._add_to_chronicle(replace(entry, round=self.character.round))
            self.news += map(sentence, undone)

    def _decline(self, numbered: NumberedMove, reason: str) -> str:
        self.member = self.member.told_of(declined := Declined.of(numbered.id, numbered.title, reason))
        return declined.text

    def _add_to_chronicle(self, entry: ChronicleEntry | None) -> str:
        if entry is None:
            return ""
        self.entries[id := self.next_entry()] = entry
        return id


def forecast(
    table: Table[Any], character: Character, held: Iterable[NumberedMove], ticked: Collection[str]
) -> list[str]:
    """What each would do, after the ticked ones before it. An intent's dice have yet to be rolled."""
    lines, names = [], {each.id: each.title for each in table.characters}
    for numbered in held:
        try:
            if numbered.intent:
                title = intents.title_of(character, intents.read(table, character, numbered), names)
                lines.append(f"{title}. It came too late to count by itself.")
                continue
            result = player_moves.replay(character, numbered)
        except Refusal as refusal:
            lines.append(f"“{numbered.title}” cannot be made now. {refusal}")
        else:
            lines.append(announcement(GAMES[character.game], result).text)
            if numbered.id in ticked:
                character = result.table.characters[0].at(character.play.moment)
    return lines
