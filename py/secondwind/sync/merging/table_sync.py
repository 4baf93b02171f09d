"""The GM's side of syncing, which puts all moves in one order.

If the GM spends 1 Stamina and the player 2, the total must be 3. Choosing one copy gives 1 or 2, so the table
replays the player's moves on its own copy.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from secondwind.campaign.chronicle.entry import ChronicleEntry, entry_for_gains, entry_for_move
from secondwind.campaign.heraldry.blazon import blazon_of
from secondwind.campaign.heraldry.item_coats import coat_of
from secondwind.core.announcement import announcement
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.event import trimmed
from secondwind.core.move import Result
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.games import GAMES
from secondwind.mechanics import turns
from secondwind.sync.merging import play_sync, player_moves, sheet_sync
from secondwind.sync.protocol import packing
from secondwind.sync.protocol.messages import (
    MOST_MOVES,
    Companion,
    Declined,
    KnownHashes,
    Letter,
    NumberedMove,
    Update,
    highest,
    lacks,
)
from secondwind.sync.protocol.records import Member, UndoPatch

_NOT_TICKED = "The GM left it out."
# A move that has taken longer to arrive may have been entered by the GM too.
_FRESH_MILLISECONDS = 10_000


def is_new(member: Member, letter: Letter) -> bool:
    """The last letter may be read again for a character that was too long to store."""
    forgotten = member.standing == "asking" and bool(letter.brought) and not member.brought
    return letter.serial > member.heard or (letter.serial == member.heard and forgotten)


def after_letter(member: Member, letter: Letter) -> Member:
    """Updates a member from its letter. If the phone is ahead of the table, it must be admitted again."""
    own, admitted = letter.character == member.character, member.standing == "seated" or member.returning
    member = replace(
        member,
        player=letter.player,
        heard=letter.serial,
        standing="asking" if member.standing == "left" else member.standing,
        seen=letter.heard if admitted else 0,
        holdings=letter.holdings if own else KnownHashes(rules=letter.holdings.rules),
        declined=tuple(each for each in member.declined if each.id not in letter.told),
    )
    if letter.request > member.request:
        member = replace(member.unseated(), returning=own and member.returning, request=letter.request)
    if member.standing == "seated" and lacks(member.applied, letter.acknowledged):
        member = member.unseated()
    if member.standing == "seated" and (member.character or not letter.brought):
        return member
    brought = {**letter.papers, **letter.brought} if letter.brought else {}
    return replace(
        member, character=letter.character, brought=brought, made=letter.made, forgotten=letter.acknowledged
    )


def seated(member: Member, character: str, *, as_brought: bool) -> Member:
    """If `as_brought`, the phone's copy has its moves in it. Otherwise they are still to be made."""
    same = character == member.character
    known_to_wait = (each for each in member.held if each.number <= member.forgotten.get(each.writer, 0))
    return replace(
        member,
        standing="seated",
        returning=False,
        character=character,
        brought={},
        made={},
        forgotten={},
        held=tuple(known_to_wait) if as_brought else member.held,
        applied=highest(member.applied, member.made if as_brought else member.forgotten),
        trail=(),
        holdings=member.holdings if same else KnownHashes(rules=member.holdings.rules),
    )


def token_for(member: Member, character: Character) -> str:
    """Names the state that a phone moves on. It changes only when someone else changes the character."""
    present = play_sync.gm_changes_hash(character)
    return member.token if present == member.left else present


@dataclass
class MoveReceiver:
    """Applies one member's moves to its character. `next_entry` gives ids for the chronicle."""

    member: Member
    character: Character
    table: Table[Any]
    next_entry: Callable[[], str]
    # By id, the chronicle's new entries. None removes one.
    entries: dict[str, ChronicleEntry | None] = field(default_factory=dict)
    # A sentence for each move that was made, taken back or declined.
    news: list[str] = field(default_factory=list)
    overwrote: bool = False

    def read(self, letter: Letter, revision: int, now: int | None) -> None:
        """`now` is None for a letter that came by hand, or waited on a relay."""
        token = token_for(self.member, self.character)
        if letter.papers and letter.character == self.character.id:
            self._merge(sheet_sync.read(letter.papers, self.character.id, self.character.rules), revision)
        for numbered in letter.moves:
            if numbered.number <= self.member.applied.get(numbered.writer, 0):
                continue
            if numbered.takes_back:
                self._take_back(numbered)
            elif player_moves.came_in_a_file(self.character, numbered):
                self._skip_imported(numbered)
            else:
                at_once = self._needs_no_approval(numbered, token, now)
                if not at_once and len(self.member.held) >= MOST_MOVES:
                    break
                self._receive(numbered, at_once=at_once)
            self._update_member(applied={**self.member.applied, numbered.writer: numbered.number})
        self._update_member(token=token, left=play_sync.gm_changes_hash(self.character))

    def settle(self, offered: Collection[str], ticked: Collection[str]) -> None:
        """Of the held moves that the GM was `offered`, those that she has `ticked` are made."""
        for numbered in [each for each in self.member.held if each.id in offered]:
            self._update_member(held=tuple(each for each in self.member.held if each is not numbered))
            if numbered.id in ticked:
                self._make(numbered)
            else:
                self.character = player_moves.declined(self.character, numbered)
                self._decline(numbered, _NOT_TICKED)

    def _update_member(self, **changes: Any) -> None:
        self.member = replace(self.member, **changes)

    def _needs_no_approval(self, numbered: NumberedMove, token: str, now: int | None) -> bool:
        """A move that takes time waits, as the GM may pass that time for all. So may those after it."""
        if player_moves.takes_time(self.character, numbered):
            return False
        fresh = now is not None and abs(now - numbered.live) < _FRESH_MILLISECONDS
        if not fresh and numbered.on != token:
            return False
        timeless = [each for each in self.member.held if not player_moves.takes_time(self.character, each)]
        behind_time = not fresh and len(timeless) < len(self.member.held)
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
        self.character = before
        self._update_member(trail=player_moves.without(member.trail, id), taken_back=taken_back)
        if patch.entry and not self.entries.pop(patch.entry, None):
            self.entries[patch.entry] = None
        self.news.append("Took back a move")

    def _decline(self, numbered: NumberedMove, reason: str) -> str:
        text = f"“{numbered.title}” did not count. {reason}"
        self._update_member(declined=(*self.member.declined, Declined(numbered.id, text))[-2 * MOST_MOVES :])
        return text

    def _add_to_chronicle(self, entry: ChronicleEntry | None) -> str:
        if entry is None:
            return ""
        self.entries[id := self.next_entry()] = entry
        return id


def forecast(character: Character, held: Iterable[NumberedMove], ticked: Collection[str]) -> list[str]:
    """What each would do, after the ticked ones before it."""
    lines = []
    for numbered in held:
        try:
            result = player_moves.replay(character, numbered)
        except Refusal as refusal:
            lines.append(f"“{numbered.title}” cannot be made now. {refusal}")
        else:
            lines.append(announcement(GAMES[character.game], result).text)
            if numbered.id in ticked:
                character = result.table.characters[0].at(character.play.moment)
    return lines


def is_seen(table: Table[Any], character: Character) -> bool:
    """An NPC is seen once it has faced one of the party, unless the GM has said either way."""
    if not character.npc or character.seat.shown:
        return True
    return not character.seat.hidden and any(
        each.id == character.opponent and not each.npc for each in table.characters
    )


class Scene:
    """What the whole party may know, by id. `up` is whose go it is."""

    def __init__(self, table: Table[Any]) -> None:
        self.round, self.up = turns.whose_go(table)
        self.companions = {
            each.id: Companion(each.title, each.visible_status, each.npc, blazon_of(coat_of(each)))
            for each in table.characters
            if is_seen(table, each)
        }

    def round_for(self, id: str) -> str:
        if self.up == id:
            return f"{self.round}: your go"
        return f"{self.round}: {up.name}'s go" if (up := self.companions.get(self.up)) else self.round


def update_for(
    member: Member, character: Character | None, campaign: Campaign, scene: Scene, relays: tuple[str, ...]
) -> Update:
    """The sender fills in its serial number. A device that has no seat learns only that."""
    if member.standing != "seated":
        return Update(standing=member.standing, heard=member.heard * (member.standing == "asking"))
    has_the_rules = member.holdings.rules == packing.campaign_hash(campaign)
    update = Update(
        standing="seated",
        heard=member.heard,
        applied=member.applied,
        held=tuple(each.title for each in member.held),
        held_ids=tuple(each.id for each in member.held),
        declined=member.declined,
        taken_back=member.taken_back,
        campaign={} if has_the_rules else packing.campaign_fields(campaign),
        party=tuple(each for id, each in scene.companions.items() if id != member.character),
        relays=relays,
    )
    if character is None:
        return update
    papers_hash = sheet_sync.hash_of(character)
    return replace(
        update,
        character=character.id,
        token=token_for(member, character),
        papers={} if member.holdings.papers == papers_hash else sheet_sync.to_fields(character),
        papers_hash=papers_hash,
        play=play_sync.without_lists(character.as_its_player_sees()),
        lists=play_sync.tails(character, member.holdings.lists),
        round=scene.round_for(character.id),
        has_the_go=scene.up == character.id,
        # In words, as the events hold an NPC's skills and the GM's dice.
        blows=character.latest_attacks(),
    )
