"""A shared table on a player's device."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from secondwind.app.changes import Change, apply_remote, save
from secondwind.app.state import App, Notice
from secondwind.core import parts, versioning
from secondwind.core.announcement import RollNews, announcement, sentence
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.move import Move, Result
from secondwind.core.refusal import Refusal
from secondwind.core.table_view import Companion, FeedLine
from secondwind.core.text.formatting import count, run_together
from secondwind.files import moves
from secondwind.files.keys import CHARACTER
from secondwind.files.records import Item, same_rules
from secondwind.games import GAMES
from secondwind.mechanics import requests
from secondwind.mechanics.turns import WithTurns
from secondwind.storage.undo_step import Step
from secondwind.sync.merging import intents, phone_sync, play_sync, player_moves
from secondwind.sync.merging.phone_sync import Phone
from secondwind.sync.protocol.messages import Letter, Note, Update
from secondwind.sync.protocol.packing import room_of
from secondwind.sync.protocol.records import Membership
from secondwind.sync.record_store import RecordStore

_MOST_NEWS = 3


@dataclass(frozen=True)
class Player:
    app: App
    records: RecordStore
    campaign: Campaign
    membership: Membership

    @property
    def gm_key(self) -> str:
        return self.membership.gm

    @property
    def room(self) -> str:
        return room_of(self.gm_key)

    @property
    def members(self) -> list[Membership]:
        """A phone knows of no device but itself."""
        return [self.membership]

    @property
    def relays(self) -> tuple[str, ...]:
        return self.membership.relays

    @property
    def character(self) -> Character | None:
        found = self._stored(self.membership.character)
        return found if found and found.game == self.campaign.game else None

    @property
    def is_live(self) -> bool:
        return self.app.sync.is_live(self.campaign.id)

    @property
    def _phone(self) -> Phone:
        return Phone(self.membership, self.campaign, self.character)

    def box_keys(self, phone: str) -> tuple[bytes, bytes]:
        return bytes.fromhex(self.membership.secret), bytes.fromhex(self.gm_key)

    @property
    def companions(self) -> tuple[Companion, ...]:
        return self.membership.party

    @property
    def unread_notes(self) -> list[Note]:
        return [
            each for each in self.membership.notes if each.from_gm and each.time > self.membership.notes_read
        ]

    @property
    def may_go(self) -> bool:
        """It is this player's go, and no move for it is on its way."""
        return self.membership.has_the_go and not any(each.intent for each in self.membership.on_the_way)

    @property
    def feed(self) -> Sequence[FeedLine]:
        return self.membership.table.feed

    @property
    def needed_for(self) -> str:
        character = self.character
        if not (character and self.membership.in_step):
            return ""
        if asked := requests.waiting(character):
            return asked[0].sentence()
        if isinstance(character, WithTurns) and character.tests_due:
            return "A test is due"
        return "Your go" if self.may_go else "A note from the GM" * bool(self.unread_notes)

    def store(self, membership: Membership | None = None, **changes: Any) -> None:
        self.app.library.commit(self.writes(replace(membership or self.membership, **changes)), sweep=False)

    def writes(self, membership: Membership) -> dict[str, str]:
        return self.records.writes(self.campaign.id, membership)

    def play(self, move: Move) -> Result:
        result, membership = self._made(move)
        text, news = announcement(GAMES[self.campaign.game], result)
        sent = membership.moves[-1].id, membership.moves[-1].move
        save(self.app, Change(text, result.table.characters, extra_writes=self.writes(membership), sent=sent))
        self.app.notice = replace(self.app.notice, news=news)
        return result

    def intend(self, move: Move) -> None:
        """It is no undo step: once the table has rolled, only the GM can take it back."""
        character, before = self.character, self.membership
        if not (character and before.in_step):
            raise Refusal("That needs the GM's table, and this character is not at it.")
        move = player_moves.authorise_player_move(character, move, intent=True)
        if not intents.is_an_answer(move) and any(each.intent for each in before.on_the_way):
            raise Refusal("The table has yet to get your last move.")
        go = before.table.go if character.round else ""
        if go and GAMES[character.game].declared(move).intent == "go" and not before.has_the_go:
            raise Refusal("It is not your go.")
        title = intents.title_of(character, move, {each.id: each.name for each in self.companions})
        if intents.is_an_answer(move):
            title = requests.find(character, move.arguments["request"]).sentence()
        membership = phone_sync.after_sending(
            before, title, self._time, move=moves.write(move), intent=True, go=go
        )
        left = requests.with_requests(character, phone_sync.unanswered(membership, character.seat.requests))
        apply_remote(self.app, Change(self._sent(title), [left], extra_writes=self.writes(membership)))

    def send_note(self, text: str) -> None:
        self.store(phone_sync.after_sending(self.membership, f"Note: {text}", self._time, note=text))
        self.app.say(self._sent("your note"))

    def _sent(self, what: str) -> str:
        return f"Sent to the table: {what}" if self.is_live else f"Goes with your next changes: {what}"

    @property
    def _time(self) -> int:
        """0 unless the table is listening."""
        return self.app.milliseconds if self.is_live else 0

    def may_undo(self, step: Step) -> bool:
        assert self.character
        if step.sent:
            return phone_sync.may_undo(self.membership, self.character, step.sent[0])
        return not step.only_play

    def undo(self, step: Step) -> str:
        assert self.character
        membership, before = phone_sync.after_undo(self.membership, self.character, *step.sent)
        self._keep(membership, before)
        self.app.undos.drop(step.number)
        if not before:
            return f"Asked the table to take back: {step.label}"
        self.app.redos.push(step)
        return f"Undone: {step.label}"

    def redo(self, step: Step) -> str:
        """The same move with the same dice, under a new number."""
        id, written = step.sent
        try:
            result, membership = self._made(moves.read(GAMES[self.campaign.game], written), id)
        except Refusal:
            self.app.redos.drop(step.number)
            raise
        self._keep(membership, result.table.characters[0])
        self.app.redos.drop(step.number)
        self.app.undos.push(replace(step, sent=(membership.moves[-1].id, written)))
        return f"Redone: {step.label}"

    def letter(self) -> Letter:
        return phone_sync.letter_from(self._phone)

    def read(self, update: Update) -> bool:
        """Whether it was news. If it is refused, nothing has changed."""
        before, own = self._phone, self._stored(update.character)
        if not phone_sync.is_new(before.membership, update):
            return False
        not_taken = own.title if own and self._has_moved_on(own) else ""
        if not_taken:
            update, own = replace(update, character=""), None
        after = phone_sync.after_update(before, update, own, self.app.milliseconds)
        after = after._replace(membership=replace(after.membership, not_taken=not_taken))
        character = after.character
        was, now = before.membership, after.membership
        arriving = now.in_step and not (was.in_step and was.character == now.character)
        news = _news(before, after, arriving=arriving)
        items: list[Item] = [after.campaign, character] if character else [after.campaign]
        apply_remote(self.app, Change(news, items, extra_writes=self.writes(now), overwriting=arriving))
        if not arriving:
            self._show_the_latest_roll(was.table.feed, now.table.feed, news)
        return True

    def _show_the_latest_roll(self, old: Sequence[FeedLine], new: Sequence[FeedLine], news: str) -> None:
        """The GM's Undo takes a roll off the screen, and the older one that it uncovers is no news."""
        newest, shown = max((each.id for each in old), default=""), self.app.notice.news
        if line := next(
            (each for each in new if each.id > newest and each.sides and not each.made_here), None
        ):
            self.app.notice = Notice(
                run_together([line.text, line.sequel, news]), news=RollNews(line, sequel=line.sequel)
            )
        elif shown and isinstance(shown.roll, FeedLine) and shown.roll.id not in (each.id for each in new):
            self.app.notice = Notice()

    def _has_moved_on(self, own: Character) -> bool:
        """The table's copy would overwrite what happened at another table, and this GM would learn of it."""
        other_rules = own.rules.campaign not in ("", self.campaign.id)
        elsewhere = other_rules or not may_bring(self.app, own, self.campaign)
        return own.id != self.membership.character and elsewhere

    def _stored(self, id: str) -> Character | None:
        found = self.app.library.get(CHARACTER + id)
        return found if isinstance(found, Character) else None

    def _made(self, move: Move, repeats: str = "") -> tuple[Result, Membership]:
        character = self.character
        assert character
        move = player_moves.authorise_player_move(character, move)
        if self.is_live and GAMES[character.game].takes_time(move):
            raise Refusal("While the table is live, the GM passes the time for everyone.")
        result = player_moves.make(character, move, self.app.rng, unsent=True)
        return result, phone_sync.after_move(self.membership, result, character, self._time, repeats)

    def _keep(self, membership: Membership, character: Character | None) -> None:
        if character and self.character:
            character = versioning.bump_changed(self.character, character, self.app.store.info.revision + 1)
        apply_remote(self.app, Change("", filter(None, [character]), extra_writes=self.writes(membership)))


def may_bring(app: App, character: Character, campaign: Campaign) -> bool:
    player = app.sync.player_of(character.id)
    elsewhere = app.library.table_of(character) or (player and player.campaign.id != campaign.id)
    return character.game == campaign.game and not (character.npc or elsewhere)


def _news(before: Phone, after: Phone, *, arriving: bool) -> str:
    """What to tell the player, so that no number changes unexplained."""
    old, new = before.character, after.character
    was, now = before.membership, after.membership
    if now.standing == "removed":
        return f"The GM has removed this device from {after.campaign.title}"
    if now.not_taken and not was.not_taken:
        return f"The GM's copy of {now.not_taken} is not taken, as yours has been at another table"
    if arriving and new:
        return f"{new.title} is at the table of {after.campaign.title}"
    if old and was.in_step and now.standing == "seated" and not now.in_step:
        return f"{old.title} is no longer at the GM's table"
    news = [] if same_rules(before.campaign.rules, after.campaign.rules) else ["The GM has changed the rules"]
    if set(now.offered) - {*was.offered, *now.agreed}:
        news.append("The GM offers live play, under “At the table”")
    if waiting := set(now.held_ids) - set(was.held_ids):
        news.append(f"The GM has {count(len(waiting), 'move')} of yours to rule on")
    if old and new:
        news += _in_play(old, new)
        edited = {parts.section_of(part) for part in parts.differing(old, new)}
        news += ["The GM has changed the sheet"] * bool(edited & {"build", "kit"})
        news += [
            f"The {each.paper} is {each.verdict.status.replace('changes-requested', 'sent back for changes')}"
            for each in (new.approvals() if "review" in edited else ())
            if each.verdict != old.review.of(each.paper)
        ]
    return run_together(news)


def _in_play(old: Character, new: Character) -> list[str]:
    if play_sync.gm_changes_hash(old) == play_sync.gm_changes_hash(new):
        return []
    fresh = list(new.play.log)
    for each in old.play.log:
        with suppress(ValueError):
            fresh.remove(each)
    lines = [sentence(each) for each in fresh[-_MOST_NEWS:]]
    if lines or old.now != new.now:
        return lines or [f"It is now {new.now}"]
    return [f"As the table has it: {new.status}"]
