"""Stores what the players' moves do at the GM's table, and takes them back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from secondwind.app import chronicle_writing
from secondwind.app.changes import Change, apply_remote, save
from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.core import versioning
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.core.text.formatting import count, run_together
from secondwind.files import chronicle_pages, codec
from secondwind.files.keys import CHARACTER
from secondwind.files.records import key_of
from secondwind.sync.merging import play_sync, player_moves
from secondwind.sync.merging.move_receiver import TAKEN_BACK, MoveReceiver
from secondwind.sync.protocol.messages import (
    Declined,
    Letter,
    NumberedMove,
    lacks,
)
from secondwind.sync.protocol.records import Host, Member
from secondwind.sync.record_store import RecordStore

_MOST_NEWS = 3


def played_by(app: App, campaign: Campaign, member: Member) -> Character | None:
    """None unless it is a player's character at this table."""
    found = app.library.get(CHARACTER + member.character)
    if isinstance(found, Character) and not found.npc and found.seat.table == campaign.id:
        return found
    return None


@dataclass(frozen=True)
class ReceivedMoves:
    app: App
    records: RecordStore
    campaign: Campaign
    host: Host

    def make(self, member: Member, letter: Letter, *, live: bool) -> None:
        """Each intent is saved by itself, as a step that the GM can undo."""
        while True:
            receiver = self._receiver(member)
            intent = receiver.read(letter, self._revision, live=live)
            self._keep(receiver)
            if intent is None:
                return
            receiver, letter = self._receiver(receiver.member), replace(letter, papers={})
            if made := receiver.make_intent(intent):
                if_undone = codec.write(Declined.of(intent.id, intent.title, TAKEN_BACK))
                sent = self.campaign.id, member.key, if_undone
                save(self.app, self._change(receiver, made.text, receiver.character, sent))
                self.app.notice = replace(self.app.notice, news=made.news)
            else:
                self._keep(receiver)
            member = receiver.member
            if not lacks(member.applied, letter.made):
                return

    def take_back(self, member: Member, move: str) -> None:
        """A move that the phone made by itself is no step of the GM's, so Undo does not reach it."""
        receiver = self._receiver(member)
        receiver.take_back_for_the_gm(move)
        self._keep(receiver)

    def settle(self, member: Member, offered: Collection[str], ticked: Collection[str]) -> None:
        receiver = self._receiver(member)
        receiver.settle(offered, ticked)
        ruled = [each for each in member.held if each.id in offered]
        if not ruled:
            raise Refusal("Those moves have been ruled on already.")
        declined = [each for each in receiver.member.declined if each not in member.declined]
        made, character = len(ruled) - len(declined), receiver.character
        label = f"{character.title}: made {made} of {count(len(ruled), 'move')}"
        written = ([codec.write(one) for one in each] for each in (ruled, declined))
        save(self.app, self._change(receiver, label, character, (self.campaign.id, member.key, *written)))

    def undo_writes(self, member: Member, about: Sequence[Any], *, undoing: bool) -> dict[str, str]:
        """`about` is what to tell the device of an undone intent, or else the moves ruled on and declined."""
        if len(about) == 2:
            return self.records.writes(self.campaign.id, self._with_ruling(member, *about, undoing=undoing))
        told = codec.read(about[0], Declined)
        member = replace(member, declined=tuple(each for each in member.declined if each != told))
        return self.records.writes(self.campaign.id, member.told_of(told) if undoing else member)

    def _with_ruling(self, member: Member, ruled: Any, declined: Any, *, undoing: bool) -> Member:
        """The moves of a ruling wait again when it is undone, and no longer when it is redone."""
        moves = [codec.read(each, NumberedMove) for each in ruled]
        ids = {each.id for each in moves}
        if undoing:
            member = replace(
                member,
                held=(*(each for each in moves if each.id not in member.taken_back), *member.held),
                declined=tuple(each for each in member.declined if each.id not in ids),
                trail=reduce(player_moves.without, ids, member.trail),
            )
        elif ids - {each.id for each in member.held} - {each["id"] for each in declined}:
            raise Refusal("The player has taken one of those moves back. Rule on the rest afresh.")
        else:
            member = replace(
                member,
                held=tuple(each for each in member.held if each.id not in ids),
                declined=(*member.declined, *(codec.read(each, Declined) for each in declined)),
            )
        return member

    @property
    def _revision(self) -> int:
        return self.app.store.info.revision + 1

    def _receiver(self, member: Member) -> MoveReceiver:
        character = played_by(self.app, self.campaign, member)
        if character is None:
            raise Refusal("That character is no longer at the table.")
        table: Table[Any] = table_at(self.app, key_of(character))[0]
        npcs = {each.id for each in table.characters if each.npc and self.host.rolls_for_npcs}
        table = replace(table, asked=self.app.on_phones(self.campaign) | npcs)
        ids = chronicle_writing.ids(self.app, self.campaign)
        return MoveReceiver(
            member, table.seated(character.id), table, lambda: next(ids), self.app.rng, self.app.milliseconds
        )

    def _keep(self, receiver: MoveReceiver) -> None:
        before, after = played_by(self.app, self.campaign, receiver.member), receiver.character
        assert before
        # Only play is stamped here: the sheet came with its own history.
        stamped = versioning.bump_changed(play_sync.with_play_of(before, after), after, self._revision)
        news = run_together(receiver.news[-_MOST_NEWS:])
        apply_remote(self.app, self._change(receiver, news and f"{after.title}: {news}", stamped))

    def _change(
        self, receiver: MoveReceiver, label: str, character: Character, sent: Sequence[Any] = ()
    ) -> Change:
        texts: dict[str, str | None] = {}
        for id, entry in receiver.entries.items():
            if entry is None:
                texts[id] = chronicle_pages.after_edit(id, None, None)
            else:
                kept = chronicle_writing.off_the_table(entry, self.campaign) if character.seat.away else entry
                texts[id] = chronicle_pages.write_entry(replace(kept, id=id))
        return Change(
            label,
            [character, *receiver.others.values()],
            extra_writes=self.records.writes(self.campaign.id, receiver.member),
            chronicle_changes={self.campaign.id: texts} if texts else {},
            overwriting=receiver.overwrote,
            sent=sent,
        )
