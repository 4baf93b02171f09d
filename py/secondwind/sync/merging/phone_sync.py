"""A phone's side of syncing. It shows its own moves at once, and replays them on each update."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from secondwind.core.announcement import announcement
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character, Seat
from secondwind.core.event import LOG_LINES, ROLL_LINES, Event
from secondwind.core.move import Result
from secondwind.core.refusal import Refusal
from secondwind.files import moves
from secondwind.files.errors import Unreadable
from secondwind.files.records import digest, fingerprint
from secondwind.games import GAMES
from secondwind.mechanics.requests import Request
from secondwind.sync.merging import play_sync, player_moves, sheet_sync
from secondwind.sync.protocol import packing
from secondwind.sync.protocol.messages import (
    MOST_MOVES,
    KnownHashes,
    Letter,
    NumberedMove,
    Update,
    highest,
    lacks,
)
from secondwind.sync.protocol.records import Membership

_TITLE = 100
_MOST_ON_THE_WAY = 10
_MOST_UNREAD = 2 * MOST_MOVES


class Phone(NamedTuple):
    membership: Membership
    campaign: Campaign
    character: Character | None


def after_move(
    membership: Membership, result: Result, before: Character, live: int, repeats: str
) -> Membership:
    """`live` is this device's time if the table is listening, or else 0."""
    live = _by_the_gms_clock(membership, live)
    title, after = announcement(GAMES[before.game], result).text[:_TITLE], result.table.characters[0]
    numbered = _next_move(membership, move=moves.write(result.move), title=title, live=live, repeats=repeats)
    trail = player_moves.with_patch(membership.trail, numbered.id, before, after, result)
    taken_back = player_moves.after_redo(membership.taken_back, repeats)
    membership = replace(membership, trail=trail, taken_back=taken_back, expected=_state_hash(after))
    return _queued(membership, numbered)


def after_sending(membership: Membership, title: str, live: int, **fields: Any) -> Membership:
    """Queues an intent or a note, which the phone cannot make by itself."""
    if len(membership.on_the_way) >= _MOST_ON_THE_WAY:
        raise Refusal("The table has yet to get what you have sent already.")
    live = _by_the_gms_clock(membership, live)
    return _queued(membership, _next_move(membership, title=title[:_TITLE], live=live, **fields))


def _by_the_gms_clock(membership: Membership, live: int) -> int:
    return live and max(0, live + membership.clock_gap)


def unanswered(membership: Membership, asked: Sequence[Event]) -> tuple[Event, ...]:
    """The requests, less those whose answers are on their way."""
    sent = {each.move.get("arguments", {}).get("request") for each in membership.on_the_way}
    return tuple(each for each in asked if isinstance(each, Request) and each.id not in sent)


def may_undo(membership: Membership, character: Character, id: str) -> bool:
    """As far as the last update shows, the table would take that move back."""
    patch = player_moves.patch_for(membership.trail, id)
    unshown = any(each.id == id and each.title in membership.unshown for each in membership.moves)
    return id in membership.held_ids or unshown or bool(patch and patch.left == play_sync.hash_of(character))


def after_undo(
    membership: Membership, character: Character, id: str, written: Mapping[str, Any]
) -> tuple[Membership, Character | None]:
    """With no character if only the table can tell whether the move can still be taken back."""
    before = play_sync.undone(character, player_moves.patch_for(membership.trail, id))
    if before:
        taken_back = player_moves.after_undo(membership.taken_back, id)
        membership = replace(membership, taken_back=taken_back, expected=_state_hash(before))
    return _with_undo_request(membership, id, written), before


def after_undo_while_away(membership: Membership, written: Mapping[str, Any], *, undoing: bool) -> Membership:
    """A phone that has left keeps its unsent moves for its return, and so their Undo and Redo too."""
    last = next((each for each in reversed(membership.moves) if each.move == written), None)
    if last is None or undoing == any(each.takes_back == last.id for each in membership.moves):
        return membership
    if undoing:
        taken_back = player_moves.after_undo(membership.taken_back, last.id)
        return _with_undo_request(replace(membership, taken_back=taken_back), last.id, written)
    return _queued(membership, _next_move(membership, move=written, title=last.title, repeats=last.id))


def _with_undo_request(membership: Membership, id: str, written: Mapping[str, Any]) -> Membership:
    how = player_moves.undo_fields(written, player_moves.patch_for(membership.trail, id))
    return _queued(membership, _next_move(membership, takes_back=id, title="Undo", move=how))


def _next_move(membership: Membership, **fields: Any) -> NumberedMove:
    writer = membership.writer
    own = (each.number for each in membership.moves if each.writer == writer)
    number = max(own, default=membership.acknowledged.get(writer, 0)) + 1
    return NumberedMove(writer, number, on=membership.token, **fields)


def _queued(membership: Membership, numbered: NumberedMove) -> Membership:
    """Past the limit the oldest move is dropped, and the GM will compare the two copies instead."""
    queue = (*membership.moves, numbered)
    if len(queue) <= MOST_MOVES:
        return replace(membership, moves=queue)
    acknowledged = highest(membership.acknowledged, {queue[0].writer: queue[0].number})
    return replace(membership, moves=queue[1:], acknowledged=acknowledged, in_step=False)


def _state_hash(character: Character) -> str:
    return digest([play_sync.hash_of(character), fingerprint(character.rules)])


def matches_last_sync(membership: Membership, character: Character) -> bool:
    return membership.expected in ("", _state_hash(character))


def letter_from(phone: Phone) -> Letter:
    """The sender fills in its serial number."""
    membership, campaign, character = phone
    holdings = KnownHashes(rules=packing.campaign_hash(campaign))
    letter = Letter(
        invitation=membership.invitation,
        reign=membership.reign,
        request=membership.request,
        heard=membership.heard,
        player=membership.player,
        character=membership.character,
        moves=membership.moves,
        acknowledged=membership.acknowledged,
        holdings=holdings,
        told=membership.told,
    )
    if character is None:
        return letter
    papers_hash, state = sheet_sync.hash_of(character), _state_hash(character)
    same_papers = membership.in_step and papers_hash == membership.papers_hash
    return replace(
        letter,
        holdings=replace(holdings, papers=papers_hash, lists=play_sync.list_hashes(character)),
        papers={} if same_papers else sheet_sync.to_fields(character),
        brought={} if membership.in_step else play_sync.join_fields(character, _unsent_lines(membership)),
        astray="" if state == membership.expected else state,
    )


def _unsent_lines(membership: Membership) -> int:
    """How many lines at the log's end are of unsent moves. With no patch for one, assume all."""
    undone = {each.takes_back for each in membership.moves}
    shown = (each for each in membership.moves if each.is_own and not (each.takes_back or each.id in undone))
    patches = (player_moves.patch_for(membership.trail, each.id) for each in shown)
    return sum(each.lines if each else LOG_LINES + ROLL_LINES for each in patches)


def is_new(membership: Membership, update: Update) -> bool:
    later = (update.reign.since, update.serial) > (membership.reign.since, membership.heard)
    return later and not membership.ended


def after_update(phone: Phone, update: Update, offered: Character | None, now: int) -> Phone:
    """`offered` is this device's own copy of the character that the update is about, if it has one."""
    membership, campaign, character = phone
    membership = replace(membership, reign=update.reign, heard=update.serial, seen=update.heard)
    membership = replace(membership, clock_gap=update.time - now)
    if update.request < membership.request and update.standing != "removed":
        return Phone(_unseated(membership), campaign, character)
    membership = replace(membership, request=update.request, standing=update.standing)
    if update.standing != "seated" or lacks(update.applied, membership.acknowledged):
        return Phone(_unseated(membership), campaign, character)
    if update.campaign:
        sent = packing.campaign_in(update.campaign)
        if (sent.id, sent.game) != (campaign.id, campaign.game):
            raise Unreadable("It is about another campaign.")
        campaign = replace(sent, copy=campaign.copy)
    membership = _acknowledged(membership, update)
    deleted_here = offered is None and update.character == membership.character
    if not update.character or deleted_here or (offered is None and not update.papers):
        return Phone(replace(membership, in_step=False), campaign, character)
    theirs = sheet_sync.read(update.papers, update.character, campaign.rules) if update.papers else None
    mine = sheet_sync.merge_on_phone(offered, theirs) if offered and theirs else offered or theirs
    assert mine
    if mine.game != campaign.game:
        raise Unreadable("It is about a character of another game.")
    if mine.rules is not campaign.rules:
        mine = replace(mine, rules=campaign.rules, edition=campaign.edition)
    mine = play_sync.with_table_state(mine, update.play, update.lists).fitted_to_sheet()
    membership, mine = _replayed(replace(membership, character=mine.id, token=update.token), mine)
    mine = replace(mine, seat=Seat(requests=unanswered(membership, update.requests)))
    membership = replace(membership, in_step=True, papers_hash=update.papers_hash, expected=_state_hash(mine))
    return Phone(membership, campaign, mine)


def _unseated(membership: Membership) -> Membership:
    """The table may have gone back to a backup, which loses the moves that it held. The player is told."""
    if membership.standing != "removed":
        membership = replace(membership, standing="asking")
    on_the_way = (each.title for each in membership.on_the_way if membership.in_step)
    waiting = (*membership.held, *membership.unshown, *on_the_way)
    doubts = (f"“{title}” may not have counted. The table had yet to rule on it." for title in waiting)
    unread = (*membership.unread, *doubts)[-_MOST_UNREAD:]
    membership = membership.without_the_table()
    return replace(membership, held=(), held_ids=(), unshown=(), unread=unread)


def _acknowledged(membership: Membership, update: Update) -> Membership:
    news = (each.text for each in update.declined if each.id not in membership.told)
    return replace(
        membership,
        moves=tuple(each for each in membership.moves if each.number > update.applied.get(each.writer, 0)),
        acknowledged=update.applied,
        unread=(*membership.unread, *news)[-_MOST_UNREAD:],
        told=tuple(each.id for each in update.declined),
        held=update.held,
        held_ids=update.held_ids,
        taken_back=update.taken_back,
        party=update.party,
        round=update.round,
        has_the_go=update.has_the_go,
        table=update.table,
        notes=update.notes,
        offered=update.relays,
    )


def _replayed(membership: Membership, character: Character) -> tuple[Membership, Character]:
    """Makes again the moves that the table has yet to see, but for time that the GM may have passed too."""
    trail, taken_back, unshown = membership.trail, membership.taken_back, dict[str, str]()
    for numbered in (each for each in membership.moves if each.is_own):
        trail = player_moves.without(trail, numbered.id)
        if id := numbered.takes_back:
            undone = play_sync.undone(character, player_moves.patch_for(trail, id))
            if unshown.pop(id, None) is not None or undone:
                character, taken_back = undone or character, player_moves.after_undo(taken_back, id)
            continue
        unshown[numbered.id] = numbered.title
        if numbered.on == membership.token or not player_moves.takes_time(character, numbered):
            with suppress(Refusal):
                taken_back = player_moves.after_redo(taken_back, numbered.repeats)
                result = player_moves.replay(character, numbered, unsent=True)
                before, character = character, result.table.characters[0]
                if result.events or character.play != before.play:
                    trail = player_moves.with_patch(trail, numbered.id, before, character, result)
                del unshown[numbered.id]
    return replace(membership, trail=trail, taken_back=taken_back, unshown=tuple(unshown.values())), character
