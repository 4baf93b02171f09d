"""The GM's side of syncing: what a letter tells her of a device, and the update that she sends it."""

from dataclasses import replace

from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.mechanics import requests
from secondwind.sync.merging import play_sync, sheet_sync
from secondwind.sync.players_view import PlayersView
from secondwind.sync.protocol import packing
from secondwind.sync.protocol.messages import (
    KnownHashes,
    Letter,
    Update,
    highest,
    lacks,
)
from secondwind.sync.protocol.records import Member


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


def update_for(
    member: Member,
    character: Character | None,
    campaign: Campaign,
    view: PlayersView,
    relays: tuple[str, ...],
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
        party=tuple(each for id, each in view.companions.items() if id != member.character),
        relays=relays,
        notes=member.notes,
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
        round=view.round_for(character.id),
        has_the_go=view.up == character.id,
        table=view.view_for(character, {each.entry for each in member.trail}),
        requests=tuple(each.as_its_player_sees() for each in requests.waiting(character)),
    )
